#include "core/history/consumer.h"

#include "core/model/user_name.h"

#include <array>
#include <ranges>
#include <string>
#include <tuple>

namespace headroom {

Consumer Consumer::ofWorkload(std::string_view code) {
    const auto text = std::make_shared<const std::string>(code);
    return {.by = Dimension::Workload, .name = *text, .textOwner = text};
}

Consumer Consumer::ofUser(std::string_view written) {
    const auto text = std::make_shared<const std::pair<std::string, std::string>>(userNameOf(written).toStdString(),
                                                                                  userIdOf(written));
    return {.by = Dimension::User, .name = text->first, .id = text->second, .textOwner = text};
}

Consumer Consumer::detached() const {
    constexpr std::array kFields{&Consumer::name, &Consumer::workspace, &Consumer::id, &Consumer::workspaceId,
                                 &Consumer::kind};
    const auto texts = std::make_shared<std::array<std::string, kFields.size()>>();
    Consumer copy = *this;
    for (auto&& [text, field] : std::views::zip(*texts, kFields)) {
        text = this->*field;
        copy.*field = text;
    }
    copy.textOwner = texts;
    return copy;
}

Consumer Consumer::itsWorkspace() const {
    return {.by = Dimension::Workspace, .name = workspace, .id = workspaceId, .textOwner = textOwner};
}

std::weak_ordering Consumer::operator<=>(const Consumer& other) const {
    if (!id.empty() || !other.id.empty())
        return std::tie(by, id) <=> std::tie(other.by, other.id);
    if (!workspaceId.empty() || !other.workspaceId.empty())
        return std::tie(by, id, workspaceId, name, kind) <=>
               std::tie(other.by, other.id, other.workspaceId, other.name, other.kind);
    return std::tie(by, workspace, name, kind) <=> std::tie(other.by, other.workspace, other.name, other.kind);
}

bool isNamed(const Consumer& consumer, const QString& nameOrId) {
    const auto fits = [&](std::string_view text) {
        return qstr(text).compare(nameOrId.trimmed(), Qt::CaseInsensitive) == 0;
    };
    return fits(consumer.name) || fits(consumer.id);
}

} // namespace headroom
