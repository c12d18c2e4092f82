#pragma once

#include <rill/models/descriptor.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace rill {

/// The bytes of a file, a pipe or a device. A regular file is mapped, not copied.
/// Every member throws FileError.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// The first `size` bytes, or all if there are fewer, valid until the next call. Looking at the
  /// start first lets a reader refuse the wrong kind of stream without waiting for its end.
  std::string_view first(std::size_t size);

  /// Refuses a file of more than `most` bytes.
  std::string_view all(std::size_t most = std::string_view::npos - 1);

 private:
  std::filesystem::path path_;
  detail::Descriptor descriptor_;
  std::string_view mapping_;
  std::string received_;
};

}  // namespace rill
