#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <functional>

namespace headroom {

struct Notice {
    /// None takes the place of a heavier one.
    enum class Weight : std::uint8_t { Passing, Problem, Outage };

    QString text;
    Weight weight = Weight::Passing;
    /// Until it is dismissed. Others go away when there has been time to read them.
    bool stays = false;
    /// With one, there is a button that calls it.
    std::function<void()> action{};
    QString button{};
    /// A notice takes the place of the last one on its topic.
    QString topic{};
};

/// Cards that say what just happened. They float over the foot of their parent, so that they move nothing.
class Notices : public QWidget {
    Q_OBJECT

public:
    explicit Notices(QWidget* parent = nullptr);

    void floatOver(QWidget& parent);
    void add(const Notice& notice);
    /// On what the admin just did.
    void announce(const QString& text, std::function<void()> details = {}, bool isBadNews = false,
                  const QString& button = tr("Details"));
    void dismiss(const QString& topic);
    void clear();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Card {
        Notice notice;
        QWidget* widget = nullptr;
    };

    const Card* cardReplacedBy(const Notice& notice) const;
    QWidget* makeCard(const Notice& notice);
    void removeCard(QWidget* widget);
    void place();

    QVBoxLayout* column_;
    /// Oldest first.
    std::vector<Card> cards_;
};

} // namespace headroom
