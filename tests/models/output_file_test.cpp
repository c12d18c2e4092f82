#include "support/files.hpp"

#include <rill/models/output_file.hpp>
#include <rill/runtime/error.hpp>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <functional>
#include <thread>

namespace rill::test {
namespace {

namespace fs = std::filesystem;

void write_whole(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

auto file_count(const TemporaryFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

// The message of the FileError that `action` throws.
std::string failure_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const FileError& error) {
    return error.what();
  }
  return "none";
}

// For what would harm the process that runs the tests. The wait status is 0 if `body` returns true.
int status_of_child(const std::function<bool()>& body) {
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) _exit([&]() noexcept { return body(); }() ? 0 : 1);
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

TEST_CASE("output file: appears only when committed") {
  const TemporaryFolder folder;
  const fs::path path = folder / std::string(255, 'n');
  OutputFile file(path);
  file.write("one ");
  file.write("two");
  CHECK(!fs::exists(path));
  file.commit();
  CHECK(read_bytes(path) == "one two");
  CHECK(file_count(folder) == 1);
}

TEST_CASE("output file: an unfinished write changes nothing") {
  const TemporaryFolder folder;
  const fs::path path = folder.write("out", "old");

  SUBCASE("abandoned") { OutputFile(path).write("new"); }
  SUBCASE("only checked") {
    check_writable(path);
    check_writable(folder / "other");
  }
  SUBCASE("killed") {
    if (!detail::Descriptor(open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600)).is_open())
      return;
    const int status = status_of_child([&] {
      OutputFile file(path);
      file.write("new");
      return raise(SIGKILL) == 0;
    });
    CHECK(WTERMSIG(status) == SIGKILL);
  }
  SUBCASE("out of room") {
    CHECK(status_of_child([&] {
            const rlimit limit{2, 2};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
            return failure_of([&] { write_whole(path, "new"); }).ends_with("File too large");
          }) == 0);
  }
  CHECK(read_bytes(path) == "old");
  CHECK(file_count(folder) == 1);
}

TEST_CASE("output file: permissions are kept, or are those of any new file") {
  const TemporaryFolder folder;
  const fs::path old = folder.write("old", "old");
  write_whole(folder / "new", "new");
  CHECK(fs::status(folder / "new").permissions() == fs::status(old).permissions());

  fs::permissions(old, fs::perms{0620});
  write_whole(old, "new");
  CHECK(read_bytes(old) == "new");
  CHECK(fs::status(old).permissions() == fs::perms{0620});
}

TEST_CASE("output file: links are followed, even to a file that is yet to be") {
  const TemporaryFolder folder;
  fs::create_directory(folder / "inner");
  fs::create_symlink("inner/second", folder / "first");
  fs::create_symlink("../target", folder / "inner/second");
  for (const char* text : {"made", "replaced"}) {
    write_whole(folder / "first", text);
    CHECK(read_bytes(folder / "target") == text);
    CHECK(fs::is_symlink(folder / "first"));
  }
}

TEST_CASE("output file: a FIFO is written directly") {
  const TemporaryFolder folder;
  const fs::path pipe = folder / "pipe";
  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  check_writable(pipe);
  const std::jthread writer([&] { write_whole(pipe, "through"); });
  CHECK(read_bytes(pipe) == "through");
  REQUIRE(fs::is_fifo(pipe));
}

TEST_CASE("output file: a device is written directly") {
  // Without a commit, so that even a faulty OutputFile cannot replace the machine's devices.
  CHECK_NOTHROW(OutputFile("/dev/null").write("gone"));
  CHECK(failure_of([] { OutputFile("/dev/full").write("x"); }) ==
        "/dev/full: cannot write: No space left on device");
}

TEST_CASE("output file: an open descriptor, such as a redirected stdout, keeps its place") {
  const TemporaryFolder folder;
  const fs::path log = folder.write("log", "before ");
  const detail::Descriptor appending(open(log.c_str(), O_WRONLY | O_APPEND));
  fs::create_symlink(fmt::format("/dev/fd/{}", appending.number()), folder / "stdout");
  check_writable(folder / "stdout");
  write_whole(folder / "stdout", "after");
  CHECK(read_bytes(log) == "before after");
}

TEST_CASE("output file: hopeless paths are refused early") {
  const TemporaryFolder folder;
  const auto check = [](const fs::path& path, const std::string& cause) {
    CHECK(failure_of([&] { check_writable(path); }) == path.string() + ": cannot write: " + cause);
  };
  fs::create_symlink("loop", folder / "loop");
  check(folder.path(), "Is a directory");
  check(folder / "missing/out", "there is no folder " + (folder / "missing").string());
  check(folder.write("file", "") / "out", "Not a directory");
  check(folder / "loop", "Too many levels of symbolic links");
  check("", "No such file or directory");
}

TEST_CASE("output file: read-only files and folders are refused early") {
  const TemporaryFolder folder;
  fs::permissions(folder.path(), fs::perms::all);
  fs::permissions(folder.write("file", ""), fs::perms{0444});
  fs::create_directory(folder / "inner");
  fs::permissions(folder / "inner", fs::perms{0555});
  for (const char* name : {"file", "inner/out"}) {
    CHECK(
        status_of_child([&] {
          // Root may write anything.
          constexpr uid_t nobody = 65534;
          if (geteuid() == 0 && setuid(nobody) != 0) return true;
          return failure_of([&] { check_writable(folder / name); }).ends_with("Permission denied");
        }) == 0);
  }
}

}  // namespace
}  // namespace rill::test
