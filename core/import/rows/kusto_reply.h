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
struct ReplyCorrections {
    /// For each table of a progressive reply, how many of its first fragments a later one replaces.
    std::map<int, int> replacedFragments;
    /// By their place in the reply, the frames whose keys a script has reordered so that the rows come first.
    std::map<int, KustoFrame> lateFrames;
};

/// Thrown at the end of a reply whose rows were handed on wrongly. Read it again with `corrections`.
struct ReadAgain : std::exception {
    explicit ReadAgain(ReplyCorrections learned) : corrections(std::move(learned)) {}

    ReplyCorrections corrections;
};

/// How much of its start tells a reply of Kusto or Power BI.
inline constexpr std::size_t kReplyHeadBytes = 4096;

/// The most telling text in any of the shapes that Kusto gives an error.
QString kustoErrorText(QJsonValue error);

/// Whether a JSON document that starts with `head` is a reply of Kusto's REST API.
bool isKustoReply(std::string_view head);

/// Marks the rows of the primary result of a v1, v2 or progressive reply, and makes problems of its errors.
void splitKustoReply(ChunkCutter& text, const ReplyCorrections& corrections);

} // namespace headroom
