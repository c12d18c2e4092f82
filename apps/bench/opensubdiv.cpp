#include "opensubdiv.hpp"

#include <opensubdiv/bfr/refinerSurfaceFactory.h>
#include <opensubdiv/bfr/surface.h>
#include <opensubdiv/bfr/tessellation.h>
#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/stencilTableFactory.h>
#include <opensubdiv/far/topologyDescriptor.h>
#include <opensubdiv/osd/cpuEvaluator.h>

#include <vector>

namespace rill::opensubdiv {
namespace {

namespace bfr = OpenSubdiv::Bfr;
namespace far = OpenSubdiv::Far;
namespace osd = OpenSubdiv::Osd;
namespace sdc = OpenSubdiv::Sdc;

std::unique_ptr<far::TopologyRefiner> make_refiner(const Mesh& mesh, const Sharp& sharp = {}) {
  const std::vector<int> sizes(mesh.triangles.size(), 3);
  far::TopologyDescriptor descriptor;
  descriptor.numVertices = static_cast<int>(mesh.vertex_count());
  descriptor.numFaces = static_cast<int>(sizes.size());
  descriptor.numVertsPerFace = sizes.data();
  descriptor.vertIndicesPerFace = reinterpret_cast<const int*>(mesh.triangles.data());
  const std::vector<float> weights(std::max(sharp.edges.size(), sharp.corners.size()),
                                   sdc::Crease::SHARPNESS_INFINITE);
  descriptor.numCreases = static_cast<int>(sharp.edges.size());
  descriptor.creaseVertexIndexPairs = reinterpret_cast<const int*>(sharp.edges.data());
  descriptor.creaseWeights = weights.data();
  descriptor.numCorners = static_cast<int>(sharp.corners.size());
  descriptor.cornerVertexIndices = reinterpret_cast<const int*>(sharp.corners.data());
  descriptor.cornerWeights = weights.data();
  sdc::Options rules;
  rules.SetVtxBoundaryInterpolation(sdc::Options::VTX_BOUNDARY_EDGE_ONLY);
  using Factory = far::TopologyRefinerFactory<far::TopologyDescriptor>;
  return std::unique_ptr<far::TopologyRefiner>(
      Factory::Create(descriptor, Factory::Options(sdc::SCHEME_LOOP, rules)));
}

std::unique_ptr<far::TopologyRefiner> refine(const Mesh& mesh, const Uniform& options,
                                             const Sharp& sharp = {}) {
  auto refiner = make_refiner(mesh, sharp);
  far::TopologyRefiner::UniformOptions uniform(options.levels);
  uniform.fullTopologyInLastLevel = options.limit;
  refiner->RefineUniform(uniform);
  return refiner;
}

// NOLINTBEGIN(readability-identifier-naming): OpenSubdiv calls these.
template <class Real>
struct Vertex {
  Vec3<Real> position;

  void Clear() { position = {}; }
  void AddWithWeight(const Vertex& other, Real weight) { position += weight * other.position; }
};
// NOLINTEND(readability-identifier-naming)

template <class Real>
Vertex<Real>* as_vertices(Array<Vec3<Real>>& positions) {
  return reinterpret_cast<Vertex<Real>*>(positions.data());
}

template <class Real>
Array<Vec3<Real>> refine_positions(const far::TopologyRefiner& refiner, Array<Vec3<Real>> coarse,
                                   const Uniform& options) {
  const far::PrimvarRefinerReal<Real> primvars(refiner);
  for (int level = 1; level <= options.levels + (options.limit ? 1 : 0); ++level) {
    Array<Vec3<Real>> fine(refiner.GetLevel(std::min(level, options.levels)).GetNumVertices());
    Vertex<Real>* to = as_vertices(fine);
    if (level <= options.levels) {
      primvars.Interpolate(level, as_vertices(coarse), to);
    } else {
      primvars.Limit(as_vertices(coarse), to);
    }
    coarse = std::move(fine);
  }
  return coarse;
}

template <class Real>
Array<glm::vec3> normals_at_limit(const far::TopologyRefiner& refiner, Array<Vec3<Real>> finest) {
  Array<Vec3<Real>> points(finest.size());
  Array<Vec3<Real>> along(finest.size());
  Array<Vec3<Real>> across(finest.size());
  std::array to{as_vertices(points), as_vertices(along), as_vertices(across)};
  far::PrimvarRefinerReal<Real>(refiner).Limit(as_vertices(finest), to[0], to[1], to[2]);
  Array<glm::vec3> normals(finest.size());
  for (std::size_t at = 0; at < normals.size(); ++at) {
    normals[at] = normalize(cross(along[at], across[at]));
  }
  return normals;
}

template <class Real>
Mesh tessellate_faces(const far::TopologyRefiner& refiner, const Array<Vec3<Real>>& control,
                      int rate) {
  const bfr::RefinerSurfaceFactory<> factory(refiner);
  const bfr::Tessellation pattern(bfr::Parameterization(sdc::SCHEME_LOOP, 3), rate);
  std::vector<glm::vec<2, Real>> places(pattern.GetNumCoords());
  std::vector<glm::ivec3> facets(pattern.GetNumFacets());
  pattern.GetCoords(&places[0].x);
  pattern.GetFacets(&facets[0].x);

  Array<Vec3<Real>> positions(factory.GetNumFaces() * places.size());
  Array<Triangle> triangles(factory.GetNumFaces() * facets.size());
  bfr::Surface<Real> surface;
  std::vector<Vec3<Real>> patch;
  Vec3<Real>* position = positions.data();
  Triangle* triangle = triangles.data();
  for (int face = 0; face < factory.GetNumFaces(); ++face) {
    factory.InitVertexSurface(face, &surface);
    patch.resize(surface.GetNumPatchPoints());
    surface.PreparePatchPoints(&control[0].x, 3, &patch[0].x, 3);
    const auto first = static_cast<int>(position - positions.data());
    for (const auto& place : places) surface.Evaluate(&place.x, &patch[0].x, 3, &position++->x);
    for (const glm::ivec3 facet : facets) *triangle++ = facet + first;
  }
  return {std::move(positions), std::move(triangles)};
}

}  // namespace

Mesh subdivide(const Mesh& mesh, const Uniform& options, const Sharp& sharp) {
  const auto refiner = refine(mesh, options, sharp);
  const far::TopologyLevel& finest = refiner->GetLevel(options.levels);
  Mesh result{{}, Array<Triangle>(finest.GetNumFaces())};
  for (int face = 0; face < finest.GetNumFaces(); ++face) {
    const far::ConstIndexArray corners = finest.GetFaceVertices(face);
    result.triangles[face] = {corners[0], corners[1], corners[2]};
  }
  std::visit(
      [&](const auto& coarse) { result.positions = refine_positions(*refiner, coarse, options); },
      mesh.positions);
  return result;
}

Array<glm::vec3> limit_normals(const Mesh& mesh, int levels, const Sharp& sharp) {
  const auto refiner = refine(mesh, {levels, true}, sharp);
  return std::visit(
      [&](const auto& coarse) {
        return normals_at_limit(*refiner, refine_positions(*refiner, coarse, {levels}));
      },
      mesh.positions);
}

std::vector<Rule> vertex_rules(const Mesh& mesh, const Sharp& sharp) {
  const auto refiner = make_refiner(mesh, sharp);
  std::vector<Rule> rules(mesh.vertex_count(), Rule::smooth);
  for (int vertex = 0; vertex < std::ssize(rules); ++vertex) {
    const sdc::Crease::Rule rule = refiner->GetLevel(0).GetVertexRule(vertex);
    if (rule == sdc::Crease::RULE_DART) rules[vertex] = Rule::dart;
    if (rule == sdc::Crease::RULE_CREASE) rules[vertex] = Rule::crease;
    if (rule == sdc::Crease::RULE_CORNER) rules[vertex] = Rule::fixed;
  }
  return rules;
}

Mesh tessellate(const Mesh& mesh, int rate) {
  const auto refiner = make_refiner(mesh);
  return std::visit([&](const auto& control) { return tessellate_faces(*refiner, control, rate); },
                    mesh.positions);
}

struct Stencils::State {
  std::unique_ptr<const far::StencilTable> table;
};

Stencils::Stencils(const Mesh& mesh, int levels) : state_(std::make_unique<State>()) {
  far::StencilTableFactory::Options options;
  options.generateIntermediateLevels = 0;
  options.generateOffsets = 1;
  state_->table.reset(far::StencilTableFactory::Create(*refine(mesh, {levels}), options));
}

Stencils::~Stencils() = default;

std::size_t Stencils::size() const { return state_->table->GetNumStencils(); }

void Stencils::evaluate(const Array<glm::vec3>& pose, Array<glm::vec3>& points) const {
  const far::StencilTable& table = *state_->table;
  const osd::BufferDescriptor layout(0, 3, 3);
  osd::CpuEvaluator::EvalStencils(&pose[0].x, layout, &points[0].x, layout, table.GetSizes().data(),
                                  table.GetOffsets().data(), table.GetControlIndices().data(),
                                  table.GetWeights().data(), 0, table.GetNumStencils());
}

}  // namespace rill::opensubdiv
