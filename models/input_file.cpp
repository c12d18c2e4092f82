#include <rill/models/file_error.hpp>
#include <rill/models/input_file.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>

namespace rill {

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (!descriptor_.is_open() || fstat(descriptor_.number(), &status) != 0)
    throw_cannot("read", path_);
  if (!S_ISREG(status.st_mode)) return;

  // What cannot be mapped is read like a pipe.
  const auto size = static_cast<std::size_t>(status.st_size);
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_.number(), 0);
  if (start != MAP_FAILED) mapping_ = {static_cast<const char*>(start), size};
}

InputFile::~InputFile() {
  if (!mapping_.empty()) munmap(const_cast<char*>(mapping_.data()), mapping_.size());
}

std::string_view InputFile::first(std::size_t size) {
  if (!mapping_.empty()) return mapping_.substr(0, size);

  std::array<char, 1 << 16> piece;
  while (descriptor_.is_open() && received_.size() < size) {
    const ssize_t length = read(descriptor_.number(), piece.data(), piece.size());
    if (length < 0 && errno != EINTR) throw_cannot("read", path_);
    if (length == 0) descriptor_.close();
    if (length > 0) received_.append(piece.data(), length);
  }
  return std::string_view(received_).substr(0, size);
}

std::string_view InputFile::all(std::size_t most) {
  const std::string_view bytes = first(most + 1);
  if (bytes.size() <= most) return bytes;
  throw_file_error(path_, "the file is past the limit of " + bytes_text(static_cast<double>(most)) +
                              " for its kind");
}

}  // namespace rill
