#include <rill/models/file_error.hpp>
#include <rill/models/formats/reading.hpp>
#include <rill/models/printable.hpp>

#include <algorithm>

namespace rill::formats {

std::string Reading::describe(const Problem& problem) const {
  if (problem.offset >= binary_from)
    return fmt::format("byte {}: {}", problem.offset, problem.cause);
  const std::string_view before = bytes.substr(0, problem.offset);
  const auto line_ends =
      std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  return fmt::format("line {}: {}", line_ends + 1, problem.cause);
}

void Reading::note(const Problem& problem) { file.notes.push_back(printable(describe(problem))); }

void Reading::rethrow_for(const std::filesystem::path& path) const {
  try {
    throw;
  } catch (const Problem& problem) {
    throw_file_error(path, describe(problem));
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw_file_error(path, error.what());
  } catch (const std::bad_alloc&) {
    throw_cannot("read", path, ENOMEM);
  }
}

void refuse_look_alikes(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.empty()) throw ArgumentError("the file is empty");
  constexpr std::string_view utf16 = "UTF-16 text; save it as ASCII or UTF-8";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> look_alikes{{
      {"\x1f\x8b", "compressed with gzip; unpack it first"},
      {"\xfd\x37zXZ", "compressed with xz; unpack it first"},
      {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
      {"BZh", "compressed with bzip2; unpack it first"},
      {"PK\x03\x04", "a zip archive; unpack it first"},
      {"\xff\xfe", utf16},
      {"\xfe\xff", utf16},
      {"p\0l\0y"sv, utf16},
      {"\0p\0l\0y"sv, utf16},
      {"version https://git-lfs", "a Git LFS pointer; fetch the model with git lfs pull"},
  }};
  for (const auto& [signature, what] : look_alikes)
    if (start.starts_with(signature)) throw ArgumentError(fmt::format("the file is {}", what));
}

}  // namespace rill::formats
