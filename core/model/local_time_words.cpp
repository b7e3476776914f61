#include "core/model/local_time_words.h"

#include "core/model/text.h"

#include <QHash>
#include <QLocale>
#include <QSet>

#include <map>
#include <set>

namespace headroom {
namespace {

constexpr int kAnyYear = 2026;
constexpr int kMonths = 12;
constexpr int kWeekdays = 7;
constexpr int kMorning = 0;
constexpr int kAfternoon = 1;
constexpr std::array kNameFormats{QLocale::LongFormat, QLocale::ShortFormat};

/// The runs of letters in a text, without their case.
QStringList lettersOf(const QString& text) {
    QStringList words(1);
    for (const QChar c : text.toCaseFolded().normalized(QString::NormalizationForm_C)) {
        if (c.isLetter() || c.isMark())
            words.back() += c;
        else if (!words.back().isEmpty())
            words.append(QString());
    }
    words.removeAll(QString());
    return words;
}

/// Words, and the number that each stands for in each language.
class WordMeanings {
public:
    void add(const QString& word, QLocale::Language language, int value) {
        // The languages without a two-letter code are many and small, and their abbreviations clash with the others'.
        Meanings& meanings = words_[word];
        meanings.byLanguage[language].insert(value);
        if (!QLocale::languageToCode(language, QLocale::ISO639Part1).isEmpty())
            meanings.widespread.insert(value);
    }

    std::set<int> of(const QString& word) const {
        const auto meanings = words_.constFind(word);
        if (meanings == words_.constEnd())
            return {};
        const auto own = meanings->byLanguage.find(QLocale().language());
        return own != meanings->byLanguage.end() ? own->second : meanings->widespread;
    }

private:
    struct Meanings {
        std::map<QLocale::Language, std::set<int>> byLanguage;
        std::set<int> widespread;
    };

    QHash<QString, Meanings> words_;
};

struct TimeVocabulary {
    WordMeanings months;
    /// By their letters alone, so that "a. m." is "am".
    WordMeanings halvesOfDay;
    /// Weekdays, and what stands between the parts of a date, such as "de".
    QSet<QString> fillers;

    void addFillers(const QString& text) {
        for (const QString& word : lettersOf(text))
            fillers.insert(word);
    }

    void addMonths(const QLocale& locale) {
        std::map<QString, std::set<int>> monthsOfWord;
        const QString datePattern = locale.dateFormat(QLocale::LongFormat).remove("dddd");
        for (int month = 1; month <= kMonths; ++month) {
            QStringList spellings{locale.toString(QDate(kAnyYear, month, 1), datePattern)};
            for (const QLocale::FormatType format : kNameFormats)
                spellings << locale.monthName(month, format) << locale.standaloneMonthName(month, format);
            for (const QString& word : lettersOf(spellings.join(' ')))
                monthsOfWord[word].insert(month);
        }
        // A word that several months share only stands between the parts of a date, as in "17 de març".
        for (const auto& [word, ofMonths] : monthsOfWord) {
            if (ofMonths.size() == 1)
                months.add(word, locale.language(), *ofMonths.begin());
            else
                fillers.insert(word);
        }
    }

    void add(const QLocale& locale) {
        addMonths(locale);
        halvesOfDay.add(lettersOf(locale.amText()).join(QString()), locale.language(), kMorning);
        halvesOfDay.add(lettersOf(locale.pmText()).join(QString()), locale.language(), kAfternoon);
        for (const QLocale::FormatType format : kNameFormats) {
            for (int day = 1; day <= kWeekdays; ++day)
                addFillers(locale.dayName(day, format));
        }
    }
};

const TimeVocabulary& timeVocabulary() {
    static const TimeVocabulary all = [] {
        TimeVocabulary words;
        for (const QLocale& locale :
             QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory))
            words.add(locale);
        return words;
    }();
    return all;
}

std::optional<int> onlyMeaning(const std::set<int>& meanings) {
    return meanings.size() == 1 ? std::optional(*meanings.begin()) : std::nullopt;
}

bool areFillers(const QStringList& words) {
    return std::ranges::all_of(words, [](const QString& word) { return timeVocabulary().fillers.contains(word); });
}

/// The month that a text names last, if all its other words are fillers.
std::optional<int> monthIn(std::string_view text) {
    QStringList words = lettersOf(qstr(text));
    for (qsizetype i = words.size(); i-- > 0;) {
        const std::set<int> meanings = timeVocabulary().months.of(words[i]);
        if (meanings.empty())
            continue;
        words.removeAt(i);
        return areFillers(words) ? onlyMeaning(meanings) : std::nullopt;
    }
    return std::nullopt;
}

/// " AM", " PM", or "" for no words. `afterDate` allows the last words of a date before them.
std::optional<std::string> halfOfDayIn(std::string_view text, bool afterDate) {
    QStringList words = lettersOf(qstr(text));
    // Chinese and Japanese put no space after the sign for the day.
    if (afterDate && !words.isEmpty() && words[0].size() > 1 && words[0][0].script() == QChar::Script_Han &&
        areFillers({words[0].left(1)}))
        words[0].remove(0, 1);
    for (qsizetype first = 0; first < words.size(); ++first) {
        const std::set<int> meanings = timeVocabulary().halvesOfDay.of(words.mid(first).join(QString()));
        if (meanings.size() == 1)
            return *meanings.begin() == kAfternoon ? " PM" : " AM";
        if (!meanings.empty() || !afterDate || !areFillers({words[first]}))
            return std::nullopt;
    }
    return "";
}

/// A text as its numbers, and the gap before each.
class NumberedText {
public:
    explicit NumberedText(std::string_view text) : text_(text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!isDigit(text[at]))
                continue;
            if (numbers_.empty() || numbers_.back().end != at)
                numbers_.push_back({.start = at, .end = at});
            ++numbers_.back().end;
        }
    }

    std::size_t count() const { return numbers_.size(); }
    std::string number(std::size_t i) const { return std::string(between(numbers_[i].start, numbers_[i].end)); }
    /// The one after the last number is the rest of the text.
    std::string_view gapBefore(std::size_t i) const {
        return between(i == 0 ? 0 : numbers_[i - 1].end, i == count() ? text_.size() : numbers_[i].start);
    }
    std::string_view numbersBetween(std::size_t first, std::size_t last) const {
        return between(numbers_[first].start, numbers_[last].end);
    }
    std::string_view after(std::size_t i) const { return text_.substr(numbers_[i].end); }

private:
    struct Digits {
        std::size_t start = 0;
        std::size_t end = 0;
    };

    std::string_view between(std::size_t start, std::size_t end) const { return text_.substr(start, end - start); }

    std::string_view text_;
    std::vector<Digits> numbers_;
};

bool hasOnlyFillers(std::string_view gap) {
    return areFillers(lettersOf(qstr(gap)));
}

/// The date has two numbers beside a month's name, or else three.
std::size_t numbersInDate(const NumberedText& text) {
    for (std::size_t i = 1; i < text.count(); ++i) {
        if (text.gapBefore(i) == ":")
            return i - 1;
    }
    return text.count() == 2 || monthIn(text.gapBefore(1)) ? 2 : 3;
}

std::optional<std::string> dateOfThreeNumbers(const NumberedText& text) {
    if (!hasOnlyFillers(text.gapBefore(0)) || !hasOnlyFillers(text.gapBefore(1)) || !hasOnlyFillers(text.gapBefore(2)))
        return std::nullopt;
    const char separator = text.gapBefore(1).starts_with('.') ? '.' : '/';
    return text.number(0) + separator + text.number(1) + separator + text.number(2);
}

/// A month's name stands between the two numbers of its date, before them, or in Latvian after them.
std::size_t gapOfMonthName(const NumberedText& text) {
    if (monthIn(text.gapBefore(1)))
        return 1;
    return monthIn(text.gapBefore(2)) && text.number(0).size() == 4 ? 2 : 0;
}

std::optional<std::string> dateWithMonthName(const NumberedText& text) {
    const std::size_t monthGap = gapOfMonthName(text);
    const auto month = monthIn(text.gapBefore(monthGap));
    const auto fits = [&](std::size_t gap) { return gap == monthGap || hasOnlyFillers(text.gapBefore(gap)); };
    if (!month || !fits(0) || !fits(1))
        return std::nullopt;
    const bool yearLeads = text.number(0).size() == 4;
    const std::string year = text.number(yearLeads ? 0 : 1);
    const std::string century = year.size() == 2 ? "20" : "";
    return century + year + '-' + std::to_string(*month) + '-' + text.number(yearLeads ? 1 : 0);
}

/// From the hour on: the clock, AM or PM from `lead` or from behind it, and any offset.
std::optional<std::string> clockFrom(const NumberedText& text, std::size_t hour, std::string_view lead) {
    const auto joinsClock = [](std::string_view gap) { return gap == ":" || gap == "." || gap == ","; };
    std::size_t last = hour;
    while (last + 1 < text.count() && joinsClock(text.gapBefore(last + 1)))
        ++last;
    const std::string_view tail = text.after(last);
    const std::size_t zone = std::min({tail.find_first_of("+-"), tail.find("UTC"), tail.find("GMT"), tail.size()});
    const auto before = halfOfDayIn(lead, true);
    const auto behind = halfOfDayIn(tail.substr(0, zone), false);
    if (!before || !behind || std::ranges::any_of(tail.substr(0, zone), isDigit))
        return std::nullopt;
    return std::string(text.numbersBetween(hour, last)) + (behind->empty() ? *before : *behind) + ' ' +
           std::string(tail.substr(zone));
}

/// Spares a spreadsheet's count of days, and whatever is no time at all, the cost of the vocabulary.
bool couldBeTimeWithWords(std::string_view text) {
    constexpr std::size_t kLongestBytes = 200;
    const auto isOfWord = [](char c) { return static_cast<unsigned char>(c) >= 'A'; };
    return text.size() <= kLongestBytes && std::ranges::any_of(text, isDigit) && std::ranges::any_of(text, isOfWord);
}

} // namespace

std::optional<std::string> withoutLocalWords(std::string_view text) {
    if (!couldBeTimeWithWords(text))
        return std::nullopt;
    const NumberedText parts(text);
    const std::size_t dateNumbers = parts.count() < 2 ? 0 : numbersInDate(parts);
    if (dateNumbers != 2 && dateNumbers != 3)
        return std::nullopt;
    auto date = dateNumbers == 2 ? dateWithMonthName(parts) : dateOfThreeNumbers(parts);
    if (!date)
        return std::nullopt;
    const bool endsWithMonth = dateNumbers == 2 && gapOfMonthName(parts) == 2;
    const std::string_view afterDate = endsWithMonth ? std::string_view() : parts.gapBefore(dateNumbers);
    if (parts.count() == dateNumbers)
        return hasOnlyFillers(afterDate) ? date : std::nullopt;
    const auto clock = clockFrom(parts, dateNumbers, afterDate);
    return clock ? std::optional(*date + ' ' + *clock) : std::nullopt;
}

bool hasMonthOfSeveralMeanings(std::string_view text) {
    return couldBeTimeWithWords(text) && std::ranges::any_of(lettersOf(qstr(text)), [](const QString& word) {
               return timeVocabulary().months.of(word).size() > 1;
           });
}

} // namespace headroom
