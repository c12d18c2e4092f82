#include <rill/viewer/host_memory.hpp>
#include <rill/viewer/model/kernels.hpp>
#include <rill/viewer/model/model_view.hpp>
#include <rill/viewer/model/shadow.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace rill::viewer {
namespace {

bool shows_marks(const Detail& detail) {
  return detail.colouring == Colouring::depth || detail.colouring == Colouring::repairs;
}

bool follows_camera(const Detail& detail) {
  return detail.pixels && std::holds_alternative<Adaptive>(detail.options.refinement);
}

/// The refinement for a mesh that has `scale` times the original's size, and that `to_scene`
/// places.
Refinement refinement_of(const Detail& detail, const Camera& camera, double scale,
                         const glm::dmat4& to_scene) {
  Refinement refinement = detail.options.refinement;
  auto* adaptive = std::get_if<Adaptive>(&refinement);
  if (follows_camera(detail)) {
    adaptive->bound = {detail.pixels.value_or(1)};
    adaptive->viewpoint = {camera.viewpoint().to_clip * to_scene, camera.size};
  } else if (adaptive != nullptr && !adaptive->bound.is_share) {
    adaptive->bound.value *= scale;
  }
  return refinement;
}

Mesh in_double(const Model& model) {
  Array<glm::dvec3> positions(model.positions().size());
  std::ranges::copy(model.positions(), positions.begin());
  Mesh mesh = model.drawn;
  mesh.positions = std::move(positions);
  return mesh;
}

}  // namespace

Camera framing(const Model& model, Camera camera, Up up) {
  camera = {camera.size, camera.margin, up};
  const glm::dvec3 sizes = abs((model.bounds.high - model.bounds.low) * upright(up));
  // What lies flat is seen from higher up.
  if (sizes.y < 0.5 * std::min(sizes.x, sizes.z)) camera.pitch = 0.7;
  camera.frame(model.bounds, model.positions());
  return camera;
}

SubdivideOptions options_for_original(const Model& model, const Detail& detail,
                                      const Camera& camera) {
  const glm::dmat4 to_scene =
      translate(scale(glm::dmat4(1), glm::dvec3(model.scale)), -model.origin);
  SubdivideOptions options = detail.options;
  options.refinement = refinement_of(detail, camera, 1, to_scene);
  return options;
}

ModelView::ModelView(Viewer& viewer, Model model, const Detail& detail)
    : viewer_(&viewer),
      model_(std::move(model)),
      detail_(detail),
      surface_(viewer, model_.is_cloud() ? Primitive::points : Primitive::triangles),
      cage_(viewer, Primitive::lines),
      ground_(viewer) {
  const ScopedContext scope(viewer.bridge().context);
  const Camera camera = framing(model_, viewer.camera, model_.up);
  if (model_.is_cloud()) {
    show_cloud();
  } else {
    show(detail, camera);
  }
  viewer.camera = camera;
}

void ModelView::show_cloud() {
  const std::int64_t count = std::ssize(model_.positions());
  summary_.outline.vertices = count;
  surface_.positions.assign(model_.positions());
  surface_.normals.assign(model_.drawn.normals);
  std::vector<StreamValues> channels;
  channels.reserve(3);
  for (const Attribute& channel : model_.drawn.vertex_attributes) {
    channels.emplace_back(to_stream(std::get<Array<std::uint8_t>>(channel.values)));
  }
  if (!channels.empty()) join_channels(channels, surface_.colours.map(count));
  // Points of this size about cover a surface that they sample.
  const double spacing = model_.bounds.diagonal() / std::sqrt(std::max<std::int64_t>(count, 1500));
  surface_.style.radius = static_cast<float>(0.55 * spacing);
  surface_.style.width = 2;
}

void ModelView::show_cage() {
  Array<glm::uvec2> edges(3 * model_.drawn.triangles.size());
  for (glm::uvec2* next = edges.begin(); const Triangle triangle : model_.drawn.triangles) {
    for (int side = 0; side < 3; ++side) *next++ = {triangle[side], triangle[(side + 1) % 3]};
  }
  cage_.edges.assign(edges);
  cage_.positions.assign(model_.positions());
  cage_.style.colour = {236, 120, 30, 255};
}

const Subdivider& ModelView::prepared(const Detail& detail, const Camera& camera) {
  SubdivideOptions options = detail.options;
  options.normals = true;
  options.marks = shows_marks(detail);
  // From closer than this, a pixel is finer than floats can hold.
  const bool is_double = follows_camera(detail) && camera.distance < camera.radius / 16;
  const Creases& creases = options.creases;
  Preparation needed{creases.angle,  creases.edges, creases.keep_boundary,
                     options.stitch, options.check, options.marks,
                     is_double};
  if (!subdivider_ || preparation_ != needed) {
    subdivider_ =
        is_double ? Subdivider(in_double(model_), options) : Subdivider(model_.drawn, options);
    preparation_ = std::move(needed);
  }
  return *subdivider_;
}

StreamSubdivision ModelView::refine(const Detail& detail, const Camera& camera) {
  const Subdivider& subdivider = prepared(detail, camera);
  const auto* uniform = std::get_if<Uniform>(&detail.options.refinement);
  if (uniform != nullptr && viewer_->bridge().context.backend() == Backend::cpu) {
    // The result, the streams that stand for GL's buffers, and those.
    const MeshOutline outline = subdivider.outline(*uniform);
    require_host_memory(3 * outline.bytes(),
                        count_text(static_cast<double>(outline.triangles)) + " triangles");
  }
  return subdivider.refine(refinement_of(detail, camera, model_.scale, glm::dmat4(1)));
}

void ModelView::fill(const StreamSubdivision& result, const Detail& detail, const Camera& camera) {
  const StreamMesh& mesh = result.mesh;
  const bool is_own = detail.colouring == Colouring::model;
  const bool has_colours = is_own && !mesh.vertex_attributes.empty();
  const bool has_face_colours = is_own && !mesh.face_attributes.empty();
  Drawable& to = surface_;
  if (to.texture.empty() && !mesh.texcoords.empty()) {
    streamRead(to.texture.map({model_.texture.size.y, model_.texture.size.x}),
               model_.texture.pixels);
  }
  to.positions.resize(result.outline.vertices);
  to.normals.resize(result.outline.vertices);
  to.triangles.resize(result.outline.triangles);
  to.colours.resize(has_colours ? result.outline.vertices : 0);
  to.face_colours.resize(has_face_colours || shows_marks(detail) ? result.outline.triangles : 0);
  to.texcoords.resize(is_own ? mesh.texcoords.size() : 0);
  GlStorage::lend(std::array<GlStorage*, 6>{&to.positions, &to.normals, &to.triangles, &to.colours,
                                            &to.face_colours, &to.texcoords});

  glm::dvec3 origin(0);
  if (const auto* doubles = std::get_if<Stream<glm::dvec3>>(&mesh.positions)) {
    origin = camera.target;  // so that the floats are finest where the camera looks
    round_about(origin, *doubles, to.positions.map());
  } else {
    to.positions.assign(std::get<Stream<glm::vec3>>(mesh.positions));
  }
  to.style.transform = translate(glm::dmat4(1), origin);
  to.normals.assign(mesh.normals);
  to.triangles.assign(mesh.triangles);
  if (is_own) to.texcoords.assign(mesh.texcoords);
  if (has_colours) join_channels(mesh.vertex_attributes, to.colours.map());
  if (has_face_colours) {
    const auto& words = std::get<Stream<std::uint32_t>>(mesh.face_attributes[0]);
    to.face_colours.assign(View(words.context(), reinterpret_cast<const Colour*>(words.data()),
                                words.shape(), words.strides()));
  } else if (shows_marks(detail)) {
    colour_marks(detail.colouring == Colouring::depth, result.marks, to.face_colours.map());
  }

  // A crack then shows as a red line.
  const auto* adaptive = std::get_if<Adaptive>(&detail.options.refinement);
  const bool has_cracks = adaptive != nullptr && adaptive->cracks == Cracks::leave_open;
  to.style.inside = has_cracks ? std::optional(Colour(255, 30, 30, 255)) : std::nullopt;
}

void ModelView::show(const Detail& detail, const Camera& camera) {
  const auto start = std::chrono::steady_clock::now();
  const Camera before = std::exchange(refined_for_, camera);
  const StreamSubdivision result = refine(detail, camera);
  try {
    fill(result, detail, camera);
  } catch (const SizeError&) {
    // Some buffers may have grown already, and lost their values.
    if (summary_.outline.triangles > 0) fill(refine(detail_, before), detail_, before);
    throw;
  }
  viewer_->bridge().context.wait();
  summary_ = static_cast<const SubdivisionSummary&>(result);
  refine_ms_ =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void ModelView::set_detail(const Detail& detail) {
  const ScopedContext scope(viewer_->bridge().context);
  if (!model_.is_cloud()) show(detail, viewer_->camera);
  detail_ = detail;
}

void ModelView::update() {
  if (model_.is_cloud()) return;
  const Camera& camera = viewer_->camera;
  surface_.style.flat = look.flat;
  surface_.style.wireframe = look.wireframe;
  cage_.style.visible = look.cage;
  ground_.style.visible = look.shadow;
  if (look.cage && cage_.positions.empty()) show_cage();
  if (look.shadow && std::exchange(shadow_for_, camera.up) != camera.up) {
    cast_shadow(model_, camera.up, ground_);
  }
  if (follows_camera(detail_) && camera != refined_for_) set_detail(detail_);
}

}  // namespace rill::viewer
