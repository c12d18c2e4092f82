#pragma once

#include <rill/runtime/error.hpp>

#include <cerrno>
#include <filesystem>
#include <string_view>

namespace rill {

/// Throws FileError("PATH: message"), on one line whatever the path holds.
[[noreturn]] void throw_file_error(const std::filesystem::path& path, std::string_view message);

/// Throws FileError("PATH: cannot ACTION: the system's words for the error").
[[noreturn]] void throw_cannot(std::string_view action, const std::filesystem::path& path,
                               int error = errno);

}  // namespace rill
