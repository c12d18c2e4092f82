#include <rill/models/file_error.hpp>
#include <rill/models/output_file.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <array>
#include <atomic>
#include <optional>
#include <random>
#include <thread>
#include <tuple>

namespace rill {
namespace {

namespace fs = std::filesystem;
using detail::Descriptor;

constexpr const char* own_descriptors = "/proc/self/fd";
constexpr mode_t new_file_mode = 0666;  // before the umask

// The hidden names in use, where a signal handler can read them without a lock.
std::array<std::atomic<const char*>, 256> unfinished_names;
std::atomic<int> removals_under_way;

void replace_unfinished(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : unfinished_names)
    if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// What a path leads to, once its links are followed.
struct Destination {
  fs::path path;
  std::optional<int> descriptor;  // one that this process has open, as for /dev/stdout
  bool is_special = false;        // a device or a FIFO
};

// Unlike `fs::canonical`, this follows a link to a file that does not exist yet.
Destination follow_links(fs::path path) {
  std::error_code ignored;
  while (fs::is_symlink(path, ignored)) {
    if (fs::equivalent(folder_of(path), own_descriptors, ignored))
      return {path, std::stoi(path.filename())};
    path = folder_of(path) / fs::read_symlink(path, ignored);
  }
  return {path, std::nullopt, fs::is_other(path, ignored)};
}

Destination writable_destination(const fs::path& path) {
  // This also refuses a loop of links, before we follow them.
  const int error = access(path.c_str(), W_OK) == 0 ? 0 : errno;
  if (error == ELOOP || path.empty()) throw_cannot("write", path, error);

  Destination destination = follow_links(path);
  if (destination.descriptor) return destination;
  if (error != 0 && error != ENOENT) throw_cannot("write", path, error);

  std::error_code ignored;
  if (fs::is_directory(destination.path, ignored)) throw_cannot("write", path, EISDIR);
  if (const fs::path folder = folder_of(destination.path); !fs::exists(folder, ignored))
    throw_file_error(path, fmt::format("cannot write: there is no folder {}", folder.native()));
  return destination;
}

fs::path hidden_name_beside(const fs::path& path) {
  std::random_device random;
  return folder_of(path) / fmt::format(".rill-{:08x}{:08x}.tmp", random(), random());
}

// As far as we may: only root can give a file away, and some file systems have no permissions.
void copy_permissions(const fs::path& from, const Descriptor& to) {
  struct stat status{};
  if (stat(from.c_str(), &status) != 0) return;
  std::ignore = fchown(to.number(), -1, status.st_gid);
  std::ignore = fchown(to.number(), status.st_uid, -1);
  fchmod(to.number(), status.st_mode & ACCESSPERMS);
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  const Destination destination = writable_destination(path_);
  if (destination.descriptor) {
    // Opening it anew would lose the shell's position in a redirected file.
    descriptor_ = Descriptor(fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0));
  } else if (destination.is_special) {
    descriptor_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    target_ = destination.path;
    open_temporary();
  }
  if (descriptor_.is_open()) return;
  const int error = errno;
  forget_temporary();
  throw_cannot("write", path_, error);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  forget_temporary();
}

void OutputFile::name_temporary() {
  temporary_ = hidden_name_beside(target_);
  replace_unfinished(nullptr, temporary_.c_str());
}

void OutputFile::forget_temporary() {
  if (temporary_.empty()) return;
  replace_unfinished(temporary_.c_str(), nullptr);
  // A handler on another thread may still be reading the name.
  while (removals_under_way > 0) std::this_thread::yield();
  temporary_.clear();
}

void OutputFile::open_temporary() {
  constexpr int flags = O_WRONLY | O_CLOEXEC;
  // A nameless file can be given a name only through /proc.
  if (access(own_descriptors, F_OK) == 0)
    descriptor_ = Descriptor(open(folder_of(target_).c_str(), flags | O_TMPFILE, new_file_mode));
  if (!descriptor_.is_open()) {
    name_temporary();
    descriptor_ = Descriptor(open(temporary_.c_str(), flags | O_CREAT | O_EXCL, new_file_mode));
  }
  if (descriptor_.is_open()) copy_permissions(target_, descriptor_);
}

void OutputFile::require_room(double bytes, std::string_view need) const {
  struct stat status{};
  if (fstat(descriptor_.number(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  const auto require = [&](double room, std::string_view format) {
    if (bytes <= room) return;
    throw SizeError(
        fmt::format("{}, but {}", need, fmt::format(fmt::runtime(format), bytes_text(room))));
  };
  // Some file systems give no size at all.
  if (struct statvfs disk{}; fstatvfs(descriptor_.number(), &disk) == 0 && disk.f_blocks > 0) {
    const auto blocks = static_cast<double>(disk.f_bavail);
    require(blocks * static_cast<double>(disk.f_frsize), "only {} is free on the disk");
  }
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    require(static_cast<double>(limit.rlim_cur), "files are limited to {} (ulimit -f)");
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t length = ::write(descriptor_.number(), bytes.data(), bytes.size());
    if (length < 0 && errno != EINTR) throw_cannot("write", path_);
    if (length > 0) bytes.remove_prefix(length);
  }
}

void OutputFile::commit() {
  if (!target_.empty() && temporary_.empty()) {
    // A link cannot replace a file, so the name comes in two steps.
    name_temporary();
    const std::string nameless = fmt::format("{}/{}", own_descriptors, descriptor_.number());
    if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0)
      throw_cannot("write", path_);
  }
  if (!descriptor_.close()) throw_cannot("write", path_);
  if (!target_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0)
    throw_cannot("write", path_);
  forget_temporary();
}

void check_writable(const fs::path& path) {
  // Opening a FIFO would wait for its reader, and closing it would end that reader's input.
  if (!writable_destination(path).is_special) const OutputFile trial(path);
}

bool is_written_directly(const fs::path& path) {
  if (access(path.c_str(), F_OK) != 0) return false;
  const Destination destination = follow_links(path);
  return destination.descriptor || destination.is_special;
}

void remove_unfinished_files() noexcept {
  const int error = errno;
  ++removals_under_way;
  for (const std::atomic<const char*>& slot : unfinished_names)
    if (const char* name = slot) unlink(name);
  --removals_under_way;
  errno = error;
}

}  // namespace rill
