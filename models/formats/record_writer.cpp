#include <rill/models/formats/record_writer.hpp>
#include <rill/runtime/parallel.hpp>

#include <atomic>

namespace rill::formats {

void RecordWriter::write(const Records& records, std::int64_t count,
                         const std::function<void(std::int64_t)>& advance) {
  if (records.most_bytes == 0) {
    advance(count);
    return;
  }
  constexpr std::size_t part_bytes = 1 << 18;
  const auto part_length = static_cast<std::int64_t>(part_bytes / records.most_bytes + 1);
  // A small job starts no thread.
  const int threads = count <= part_length ? 1 : detail::thread_count();
  // With few threads a round fits one huge page, which is all that a short job then pays for.
  const std::int64_t round_length = part_length * std::max(7, 2 * threads);

  for (std::int64_t first = 0; first < count; first += round_length) {
    const std::int64_t length = std::min(round_length, count - first);
    const std::int64_t parts = detail::Chunks{length, part_length}.count();
    const std::size_t bytes = length * records.most_bytes;
    if (encoding_.buffer.size() < bytes) encoding_.buffer = Array<char>(bytes);
    encoding_.parts.resize(parts);

    std::atomic<std::int64_t> next = 0;
    detail::parallel_for(threads, 1, [&](std::int64_t thread, std::int64_t) {
      if (thread == 0) flush();
      for (std::int64_t part = next++; part < parts; part = next++) {
        const std::int64_t begin = part * part_length;
        const std::int64_t end = std::min(length, begin + part_length);
        char* const out = &encoding_.buffer[begin * records.most_bytes];
        encoding_.parts[part] = {out, records.put(out, first + begin, first + end)};
      }
    });
    std::swap(encoding_, waiting_);
    advance(length);
  }
}

void RecordWriter::flush() {
  // Binary parts touch, and go in one call.
  std::string_view run;
  for (const std::string_view part : waiting_.parts) {
    if (run.end() == part.begin()) {
      run = {run.begin(), part.end()};
    } else {
      file_.write(std::exchange(run, part));
    }
  }
  file_.write(run);
  waiting_.parts.clear();
}

}  // namespace rill::formats
