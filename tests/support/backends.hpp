#pragma once

#include <rill/runtime/context.hpp>

#include <doctest/doctest.h>

namespace rill::test {

/// Whether CUDA works here. Asking for it by RILL_BACKEND makes its absence a failure, not a skip.
bool has_gpu();

/// One context for all tests on a back end, since starting one on the GPU takes a while.
const Context& shared_context(Backend backend);

}  // namespace rill::test

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RILL_TEST_ON(backend, label, body, title, skipped)                               \
  TEST_CASE(title " [" label "]" * doctest::skip(skipped)) {                             \
    const rill::ScopedContext scope(rill::test::shared_context(rill::Backend::backend)); \
    body();                                                                              \
  }

#define RILL_TEST_ON_BOTH(body, title, skipped)                                \
  static void body();                                                          \
  RILL_TEST_ON(cpu, "cpu", body, title, skipped)                               \
  RILL_TEST_ON(cuda, "cuda", body, title, (skipped) || !rill::test::has_gpu()) \
  static void body()
// NOLINTEND(bugprone-macro-parentheses)

/// Declares a test for each back end, with one body. Without a GPU the second is skipped.
#define BACKEND_TEST(title) RILL_TEST_ON_BOTH(DOCTEST_ANONYMOUS(backend_test_), title, false)

/// The same for a body that needs the third-party data.
#define BACKEND_DATA_TEST(title) \
  RILL_TEST_ON_BOTH(DOCTEST_ANONYMOUS(backend_test_), title, !rill::test::has_data())
