#pragma once

#include <stdexcept>
#include <string>

namespace rill {

/// The base of everything Rill throws. The message is one line that names the cause.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An argument that cannot be used: mismatched shapes, a broken mesh, a value out of range.
struct ArgumentError : Error {
  using Error::Error;
};

/// A file that cannot be read or written. The message starts with its path.
struct FileError : Error {
  using Error::Error;
};

/// A result too large for memory or for one of Rill's limits. The message gives the size.
struct SizeError : Error {
  using Error::Error;
};

/// An allocation that failed.
struct OutOfMemory : SizeError {
  using SizeError::SizeError;
};

/// A back end that is missing, or an operation that failed on it.
struct BackendError : Error {
  using Error::Error;
};

/// For messages: "1.9 GB".
std::string bytes_text(double bytes);

/// For messages: "8,796,093,022,208", or "3.1e+24" where the digits would not be exact.
std::string count_text(double count);

}  // namespace rill
