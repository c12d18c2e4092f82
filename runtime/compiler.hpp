#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): these expand to specifiers, not expressions.

/// RILL_KERNEL marks a kernel, and every function that one calls.
/// RILL_LAMBDA marks a lambda used as a kernel: `[] RILL_LAMBDA(float x, float& y) { y = x; }`.
#if defined(__CUDA_ARCH__)
#define RILL_KERNEL __host__ __device__ __forceinline__
#elif defined(__CUDACC__)
#define RILL_KERNEL __host__ __device__ inline
#else
#define RILL_KERNEL inline
#endif

/// In place of RILL_KERNEL, keeps a long and rare path out of the kernels that call it.
#ifdef __CUDACC__
#define RILL_OUTLINED __host__ __device__ __attribute__((noinline))
#else
#define RILL_OUTLINED __attribute__((noinline))
#endif

// A template whose body depends on the compiler lives in the inline namespace RILL_MODE, or the
// linker would merge the nvcc and the plain version and keep whichever came first.
#ifdef __CUDACC__
#define RILL_LAMBDA __host__ __device__
#define RILL_MODE with_cuda
#else
#define RILL_LAMBDA
#define RILL_MODE cpu_only
#endif

/// Unrolls the short fixed loop that follows, so that the arrays it indexes stay in registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define RILL_UNROLL _Pragma("unroll")
#else
#define RILL_UNROLL _Pragma("GCC unroll 16")
#endif

// Tells the vectoriser that the turns of the loop that follows do not depend on each other.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define RILL_INDEPENDENT
#else
#define RILL_INDEPENDENT _Pragma("GCC ivdep")
#endif

// NOLINTEND(bugprone-macro-parentheses)
