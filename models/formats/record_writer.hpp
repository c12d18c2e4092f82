#pragma once

#include <rill/models/formats/encoder.hpp>
#include <rill/models/output_file.hpp>

namespace rill::formats {

/// Writes records in rounds: while one thread writes the last round, the others encode the next.
/// A round is small enough to stay in the cache meanwhile.
class RecordWriter {
 public:
  explicit RecordWriter(OutputFile& file) : file_(file) {}

  /// Tells `advance` how many more records are encoded, on the calling thread. The last round is
  /// left for the next call, or for `flush`.
  void write(const Records& records, std::int64_t count,
             const std::function<void(std::int64_t)>& advance);
  void flush();

 private:
  struct Round {
    Array<char> buffer;
    std::vector<std::string_view> parts;
  };

  OutputFile& file_;
  Round encoding_, waiting_;
};

}  // namespace rill::formats
