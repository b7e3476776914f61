#pragma once

#include "core/import/containers/zip_file.h"

#include <vector>

namespace headroom {

/// An Excel workbook, whose sheets are read as comma-separated text with a line for each row.
class Workbook {
public:
    static bool isOne(const ZipFile& zip);
    explicit Workbook(ZipFile& zip);

    QStringList sheetNames() const;
    /// The source must not outlive this object.
    SourcePtr openSheet(qsizetype index);

private:
    class Sheet;
    enum class CellFormat : std::uint8_t { Plain, Percent, Date };

    static CellFormat formatOfCode(QString code);
    void readSheetList();
    void readSharedStrings();
    void readStyles();

    ZipFile& zip_;
    /// Each sheet's name and its place in the zip.
    std::vector<std::pair<QString, qsizetype>> sheets_;
    /// The shared strings end to end, and where each ends.
    std::string sharedText_;
    std::vector<std::uint32_t> sharedEnds_{0};
    std::vector<CellFormat> formats_;
    bool countsFrom1904_ = false;
};

} // namespace headroom
