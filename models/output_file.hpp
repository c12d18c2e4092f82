#pragma once

#include <rill/models/descriptor.hpp>

#include <filesystem>
#include <string_view>

namespace rill {

/// A file that appears whole or not at all. It is written without a name and renamed by `commit`,
/// so an exception or a kill leaves the folder as it was. (On a file system with no nameless files,
/// such as NFS, it has a hidden name meanwhile, which `remove_unfinished_files` takes away.)
///
/// Symbolic links are followed, and a file that is replaced keeps its permissions. Devices, FIFOs
/// and /dev/stdout are written directly. Every member throws FileError.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Throws SizeError unless the disk and the limit on file sizes allow `bytes`, or there is no
  /// telling. The message starts with `need`.
  void require_room(double bytes, std::string_view need) const;

  void write(std::string_view bytes);
  void commit();

 private:
  void open_temporary();
  void name_temporary();
  void forget_temporary();

  std::filesystem::path path_;       // as given, for messages
  std::filesystem::path target_;     // what `commit` replaces; empty when writing directly
  std::filesystem::path temporary_;  // empty while the file has no name
  detail::Descriptor descriptor_;
};

/// Throws the FileError that opening an OutputFile would, and changes nothing. A command calls it
/// before it starts to compute.
void check_writable(const std::filesystem::path& path);

/// Whether a path leads to a device, a FIFO or an open descriptor, as /dev/stdout does.
bool is_written_directly(const std::filesystem::path& path);

/// Unlinks the hidden names of all uncommitted OutputFiles. It is async-signal-safe, for a handler
/// that then ends the process.
void remove_unfinished_files() noexcept;

}  // namespace rill
