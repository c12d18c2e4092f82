#include <rill/kernels/subdivision/adaptive/selection.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void apply_mask(Index at, const Candidates& candidates, std::int64_t first,
                            Table<Origin> origins, Table<bool> mask, bool& splits) {
  splits = mask.size() == 0 || mask[input_face(origins[candidates.face(first + at.x).input])];
}

template <class Real>
RILL_KERNEL void describe(Index at, const Candidates& candidates, std::int64_t first, int level,
                          Table<Origin> origins, Table<Vec3<Real>> positions,
                          Candidate& candidate) {
  const Face face = candidates.face(first + at.x);
  const auto corner = [&](int c) { return glm::dvec3(positions[face.piece.corners[c]]); };
  candidate = {{corner(0), corner(1), corner(2)}, input_face(origins[face.input]), level};
}

RILL_KERNEL void obey(Index at, bool splits, const Candidates& candidates, std::int64_t first,
                      bool is_last, Scatter<Id> inner_slots, Scatter<Id> half_slots,
                      Verdict& verdict) {
  verdict = leaf_verdict;
  if (!splits) return;
  verdict = is_last ? quad_verdict : quad_verdict + 1;
  OpenSlots{inner_slots, half_slots}.claim(candidates.face(first + at.x).piece.slots,
                                           static_cast<Id>(at.x));
}

}  // namespace

Selector::Selector(const Surface& surface, const Selective& options)
    : surface_(&surface), options_(&options) {
  if (!options.mask.empty() && std::ssize(options.mask) != surface.input_triangles) {
    throw ArgumentError("the mask has " + std::to_string(options.mask.size()) +
                        " values, but there are " + std::to_string(surface.input_triangles) +
                        " triangles");
  }
  Array<bool> mask(options.mask.size());
  std::ranges::copy(options.mask, mask.begin());
  mask_ = to_stream(mask);
}

template <class Real>
void Selector::judge(Hierarchy& hierarchy, const Stream<Vec3<Real>>& positions, std::int64_t first,
                     int level) const {
  const View<Verdict> verdicts = slice(hierarchy.verdicts, first, hierarchy.verdicts.size());
  if (level == options_->max_level) {
    fill(verdicts, leaf_verdict);
    return;
  }

  Stream<bool> splits(verdicts.size());
  run<apply_mask>(hierarchy.candidates(), first, surface_->origins, mask_, splits);
  if (options_->choose) {
    Stream<Candidate> candidates(verdicts.size());
    run<describe<Real>>(hierarchy.candidates(), first, level, surface_->origins, positions,
                        candidates);
    options_->choose(candidates, splits);
  }
  run<obey>(splits, hierarchy.candidates(), first, level + 1 == options_->max_level,
            hierarchy.inner_slots, hierarchy.half_slots, verdicts);
}

template void Selector::judge(Hierarchy&, const Stream<glm::vec3>&, std::int64_t, int) const;
template void Selector::judge(Hierarchy&, const Stream<glm::dvec3>&, std::int64_t, int) const;

}  // namespace rill::subdivision
