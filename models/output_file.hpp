#pragma once

#include <rill/models/descriptor.hpp>

#include <filesystem>
#include <string_view>

namespace rill {

/// A file that appears whole or not at all. It is written without a name and renamed by `commit`,
/// so an exception or a kill leaves the folder as it was. (On a file system with no nameless files,
/// such as NFS, it has a hidden name meanwhile, which a kill leaves behind.)
///
/// Symbolic links are followed, and a file that is replaced keeps its permissions. Devices, FIFOs
/// and /dev/stdout are written directly. Every member throws FileError.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void open_temporary();

  std::filesystem::path path_;       // as given, for messages
  std::filesystem::path target_;     // what `commit` replaces; empty when writing directly
  std::filesystem::path temporary_;  // empty while the file has no name
  detail::Descriptor descriptor_;
};

/// Throws the FileError that opening an OutputFile would, and changes nothing. A command calls it
/// before it starts to compute.
void check_writable(const std::filesystem::path& path);

}  // namespace rill
