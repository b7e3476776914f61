#include "core/import/containers/zip_file.h"
#include "core/platform/files.h"

#include <archive.h>
#include <archive_entry.h>

namespace headroom {
namespace {

constexpr std::size_t kZipBlockBytes = std::size_t{64} << 10U;

qint64 seekOriginOf(const QFile& file, int whence) {
    switch (whence) {
    case SEEK_CUR: return file.pos();
    case SEEK_END: return file.size();
    default: return 0;
    }
}

} // namespace

class ZipFile::Entry final : public ByteSource {
public:
    explicit Entry(ZipFile& zip) : zip_(zip) {}

private:
    std::size_t readSome(std::span<char> into) override {
        const la_ssize_t count = archive_read_data(zip_.archive_, into.data(), into.size());
        if (count < 0)
            zip_.fail();
        zip_.meter_.notePosition(zip_.file_.pos());
        zip_.meter_.noteUnpacked(static_cast<std::size_t>(count));
        return static_cast<std::size_t>(count);
    }

    ZipFile& zip_;
};

ZipFile::ZipFile(const QString& path, ReadMeter& meter) : file_(path), meter_(meter), block_(kZipBlockBytes, '\0') {
    if (!file_.open(QIODevice::ReadOnly))
        throw Error(Text::tr("The file cannot be read: %1.").arg(reasonOf(file_)));
    auto cleanUp = qScopeGuard([this] { archive_read_free(archive_); });
    rewind();
    while (const auto name = advance())
        names_ << *name;
    cleanUp.dismiss();
}

ZipFile::~ZipFile() {
    archive_read_free(archive_);
}

void ZipFile::rewind() {
    archive_read_free(std::exchange(archive_, archive_read_new()));
    nextIndex_ = 0;
    file_.seek(0);
    // The seekable reader needs the zip's closing directory, so a download that was cut short is noticed at once.
    archive_read_support_format_zip_seekable(archive_);
    archive_read_support_format_tar(archive_);
    archive_read_set_callback_data(archive_, this);
    archive_read_set_read_callback(archive_, [](archive*, void* self, const void** block) -> la_ssize_t {
        auto& zip = *static_cast<ZipFile*>(self);
        *block = zip.block_.data();
        return zip.file_.read(zip.block_.data(), std::ssize(zip.block_));
    });
    archive_read_set_seek_callback(archive_, [](archive*, void* self, la_int64_t offset, int whence) -> la_int64_t {
        QFile& file = static_cast<ZipFile*>(self)->file_;
        const qint64 target = offset + seekOriginOf(file, whence);
        return target >= 0 && file.seek(target) ? target : ARCHIVE_FATAL;
    });
    if (archive_read_open1(archive_) != ARCHIVE_OK)
        fail();
}

std::optional<QString> ZipFile::advance() {
    while (true) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(archive_, &entry);
        if (status == ARCHIVE_EOF)
            return std::nullopt;
        if (status < ARCHIVE_WARN)
            fail();
        if (archive_entry_is_encrypted(entry) != 0)
            throw Error(Text::tr("The archive is locked with a password. Unpack it and import its files."));
        if (archive_entry_filetype(entry) != AE_IFREG)
            continue;
        ++nextIndex_;
        const char* name = archive_entry_pathname_utf8(entry);
        return name != nullptr ? QString::fromUtf8(name) : Text::tr("file %1").arg(nextIndex_);
    }
}

SourcePtr ZipFile::open(qsizetype index) {
    if (index < nextIndex_)
        rewind();
    while (nextIndex_ <= index) {
        if (!advance())
            fail();
    }
    return std::make_unique<Entry>(*this);
}

void ZipFile::fail() const {
    throw Error(Text::tr("The archive is damaged or cut short (%1). Download it again.")
                    .arg(QString::fromUtf8(archive_error_string(archive_)).trimmed()));
}

} // namespace headroom
