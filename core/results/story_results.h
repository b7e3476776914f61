#pragma once

#include "core/history/overview.h"
#include "core/history/story.h"
#include "core/model/prices.h"
#include "core/results/table.h"

namespace headroom {

/// "Sales model: semantic model in Sales".
QString storyTitle(const Consumer& subject);
/// It leads with a lasting change, if there is one.
Conclusion storyConclusion(const Story& story, const Prices& prices);
/// "3.1 times as much".
QString factorText(const LastingChange& change);

/// These have the same figures. The days come latest first, and the parts largest first.
Table dayTable(const Story& story, const Prices& prices);
Table storyPartTable(const Story& story, Dimension by, const Prices& prices);
/// It shares the story.
Table runTable(const std::shared_ptr<const Story>& story);
/// The incidents that it caused, or in which its runs were held back. They have their causes.
Table storyIncidentTable(const Story& story, std::span<const PlacedIncident> incidents);

/// One object, with its days and changes as lists.
std::string storyJson(const Story& story);

} // namespace headroom
