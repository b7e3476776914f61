#pragma once

#include "core/import/rows/json_cursor.h"

#include <map>

namespace headroom {

/// What a frame of a reply says about its rows.
struct KustoFrame {
    int tableId = 0;
    QString kind;
    bool replacesRows = false;
    bool hasColumns = false;
    /// Null unless the columns are of capacity data.
    std::shared_ptr<const RowLayout> layout;
};

/// What a reply says only after the rows that it bears on.
struct ReplyHindsight {
    /// For each table of a progressive reply, how many of its first fragments a later one replaces.
    std::map<int, int> replacedFragments;
    /// By their place in the reply, the frames whose keys a script has reordered so that the rows come first.
    std::map<int, KustoFrame> lateFrames;
};

/// Thrown at the end of a reply whose rows were handed on wrongly. Read it again with `hindsight`.
struct ReadAgain : std::exception {
    explicit ReadAgain(ReplyHindsight learned) : hindsight(std::move(learned)) {}

    ReplyHindsight hindsight;
};

/// The most telling text in any of the shapes that Kusto gives an error.
QString kustoErrorText(QJsonValue error);

/// Whether a JSON document that starts with `head` is a reply of Kusto's REST API.
bool isKustoReply(std::string_view head);

/// Marks the rows of the primary result of a v1, v2 or progressive reply, and reports its errors as problems.
void splitKustoReply(ChunkCutter& text, const ReplyHindsight& hindsight);

} // namespace headroom
