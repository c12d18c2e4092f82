#include <rill/kernels/subdivision/room.hpp>
#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>

#include <fmt/format.h>

namespace rill::subdivision {

void require_room(const Demand& demand) {
  // Asking how much is free takes longer than a small job.
  constexpr double small_job = 64e6;
  if (demand.bytes < small_job && demand.vertices <= demand.most_vertices) return;

  const Context context = Context::current();
  const auto available = static_cast<double>(context.available_bytes());
  const std::string result =
      fmt::format("the result would have {}{} triangles", demand.is_exact ? "" : "over ",
                  count_text(demand.triangles));
  if (demand.bytes > available) {
    throw SizeError(fmt::format(
        "{} and need {} of {}, but only {} is free", result, bytes_text(demand.bytes),
        context.backend() == Backend::cpu ? "memory" : "GPU memory", bytes_text(available)));
  }
  if (demand.vertices > demand.most_vertices) {
    throw SizeError(fmt::format("{} and {} vertices, but the limit is {} vertices", result,
                                count_text(demand.vertices), count_text(demand.most_vertices)));
  }
}

}  // namespace rill::subdivision
