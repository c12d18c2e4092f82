#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/viewer/gl/renderer.hpp>
#include <rill/viewer/gl/shaders.hpp>

#include <fmt/core.h>

namespace rill::viewer::gl {
namespace {

void require_length(std::string_view name, const GlStorage& buffer, std::int64_t length) {
  if (buffer.empty() || buffer.size() == length) return;
  throw ArgumentError(
      fmt::format("a drawable has {} {}, but needs {}", buffer.size(), name, length));
}

/// Which of a drawable's buffers and styles take part.
struct Features {
  Features(const Drawable& d, bool as_sides)
      : triangles(d.primitive == Primitive::triangles),
        points(d.primitive == Primitive::points),
        indices(triangles ? static_cast<const GlStorage*>(&d.triangles) : &d.edges),
        indexed((triangles || d.primitive == Primitive::lines) && !indices->empty()),
        lit(d.style.lit && !as_sides && (triangles || points)),
        normals(lit && !d.style.flat && !d.normals.empty()),
        texture(triangles && !d.texcoords.empty() && !d.texture.empty()),
        face_colours(triangles && !d.face_colours.empty()),
        colours(!d.colours.empty()),
        wireframe(triangles && d.style.wireframe),
        count(static_cast<GLsizei>(indexed ? indices->size() * (triangles ? 3 : 2)
                                           : d.positions.size())) {
    require_length("normals", d.normals, d.positions.size());
    require_length("colours", d.colours, d.positions.size());
    require_length("face colours", d.face_colours, count / 3);
    require_length("texcoords", d.texcoords, count / 3);
  }

  std::string macros() const {
    return fmt::format(
        "#define TRIANGLES {:d}\n#define POINTS {:d}\n#define INDEXED {:d}\n#define LIT {:d}\n"
        "#define NORMALS {:d}\n#define TEXTURE {:d}\n#define FACE_COLOURS {:d}\n"
        "#define COLOURS {:d}\n#define WIREFRAME {:d}\n",
        triangles, points, indexed, lit, normals, texture, face_colours, colours, wireframe);
  }

  bool triangles, points;
  const GlStorage* indices;
  bool indexed, lit, normals, texture, face_colours, colours, wireframe;
  GLsizei count;  // of vertices to draw
};

void bind_attribute(GLuint place, const GlStorage& buffer, bool is_used, int size, GLenum type) {
  if (!is_used) {
    glDisableVertexAttribArray(place);
    return;
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  glVertexAttribPointer(place, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, 0, nullptr);
  glEnableVertexAttribArray(place);
}

GLenum mode_of(Primitive primitive) {
  switch (primitive) {
    case Primitive::lines: return GL_LINES;
    case Primitive::polyline: return GL_LINE_STRIP;
    case Primitive::points: return GL_POINTS;
    default: return GL_TRIANGLES;
  }
}

void enable(GLenum capability, bool is_on) { (is_on ? glEnable : glDisable)(capability); }

float least_opacity(const Style& style) { return style.translucent ? 0 : 1; }

bool hides_others(const Style& style) { return !style.translucent && !style.layered; }

bool shows_geometry(const Drawable& drawable) {
  return drawable.style.visible && drawable.primitive != Primitive::image &&
         !drawable.positions.empty();
}

}  // namespace

void Renderer::remove(const Drawable& drawable) {
  items_.remove_if([&](const Item& item) { return item.drawable == &drawable; });
  // GL keeps a deleted buffer for as long as a texture reads from it.
  for (const Object& table : tables_) {
    glBindTexture(GL_TEXTURE_BUFFER, table);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, 0);
  }
  drawn_.reset();
}

Bounds Renderer::bounds() const {
  Bounds all;
  for (const Item& item : items_) {
    Drawable& drawable = *item.drawable;
    if (!shows_geometry(drawable)) continue;
    const View<glm::vec3> mapped = drawable.positions.map();
    Stream<glm::vec3> positions(mapped.shape(), mapped.context());
    copy_stream(mapped, positions);
    for (const glm::dvec3 corner : corners_of(subdivision::bounds_of(positions))) {
      all.add(drawable.style.transform * glm::dvec4(corner, 1));
    }
  }
  return all;
}

bool Renderer::take_changes() {
  bool has_changed = false;
  std::vector<GlStorage*> buffers;
  for (Item& item : items_) {
    std::pair now(item.drawable->style, std::uint64_t{0});
    for (GlStorage* buffer : item.drawable->buffers()) {
      buffers.push_back(buffer);
      now.second += buffer->version();
    }
    has_changed |= std::exchange(item.as_drawn, now) != now;
  }
  GlStorage::reclaim(buffers);
  return has_changed;
}

bool Renderer::draw(const Stage& stage) {
  if (!take_changes() && drawn_ == stage) return false;
  drawn_.reset();
  std::vector<Item*> behind;
  std::vector<Item*> in_layer;
  for (Item& item : items_) {
    if (!shows_geometry(*item.drawable)) continue;
    (item.drawable->style.behind ? behind : in_layer).push_back(&item);
  }
  canvas_.begin(stage.camera.size, !in_layer.empty());
  glBindVertexArray(arrays_);
  draw_backdrop(stage);
  draw_items(behind, stage);
  if (!in_layer.empty()) {
    canvas_.begin_layer(std::ranges::all_of(in_layer, [](const Item* item) {
      return hides_others(item->drawable->style) && !item->drawable->style.keeps_slivers;
    }));
    draw_items(in_layer, stage);
    canvas_.end_layer();
  }
  glFinish();
  check("drawing");
  drawn_ = stage;
  return true;
}

void Renderer::draw_items(std::span<Item* const> items, const Stage& stage) {
  // Lines and points that lie on a surface show. So do the edges of faces that end behind it, and
  // therefore a scene of triangles alone has no offset.
  enable(GL_POLYGON_OFFSET_FILL, std::ranges::any_of(items, [](const Item* item) {
           return item->drawable->primitive != Primitive::triangles;
         }));
  glPolygonOffset(1, 1);
  for (const bool translucent : {false, true}) {
    enable(GL_BLEND, translucent);
    enable(GL_CULL_FACE, translucent);
    for (Item* item : items) {
      const Style& style = item->drawable->style;
      if (style.translucent != translucent) continue;
      // The faces come last, and cover their sides.
      for (const GLenum mode : {GL_POINT, GL_LINE, GL_FILL}) {
        if (mode == GL_FILL || style.keeps_slivers) draw_geometry(*item, stage, mode);
      }
    }
  }
}

const Program& Renderer::use_program(const std::string& macros, bool is_backdrop) {
  const Program& program =
      programs_
          .try_emplace(macros, macros, is_backdrop ? cover_vertex_shader : scene_vertex_shader,
                       is_backdrop ? backdrop_fragment_shader : scene_fragment_shader)
          .first->second;
  program.use();
  return program;
}

void Renderer::draw_backdrop(const Stage& stage) {
  glDisable(GL_BLEND);
  const Program& program = use_program("#define TEXTURE 0\n", true);
  program.set("top", stage.background.top);
  program.set("bottom", stage.background.bottom);
  cover_viewport();

  const glm::ivec2 size = stage.camera.size;
  for (Item& item : items_) {
    const Drawable& image = *item.drawable;
    if (image.primitive != Primitive::image || !image.style.visible || image.texture.empty()) {
      continue;
    }
    const glm::dvec2 own(image.texture.shape().x, image.texture.shape().y);
    const glm::ivec2 fitted(round(own * std::min(size.x / own.x, size.y / own.y)));
    glViewport((size.x - fitted.x) / 2, (size.y - fitted.y) / 2, fitted.x, fitted.y);
    enable(GL_BLEND, image.style.translucent);
    use_program("#define TEXTURE 1\n", true).set("least_opacity", least_opacity(image.style));
    const bool is_shrunk = fitted.x < own.x || fitted.y < own.y;
    item.texture.bind(image.texture,
                      is_shrunk ? Texture::Use::shrunk_image : Texture::Use::whole_image);
    cover_viewport();
  }
  glViewport(0, 0, size.x, size.y);
}

void Renderer::draw_geometry(Item& item, const Stage& stage, GLenum polygon_mode) {
  const bool as_sides = polygon_mode != GL_FILL;
  glPolygonMode(GL_FRONT_AND_BACK, polygon_mode);
  const Drawable& drawable = *item.drawable;
  const Style& style = drawable.style;
  const Features has(drawable, as_sides);
  const Camera& camera = stage.camera;
  const Program& program = use_program(has.macros(), false);
  const double radius_in_pixels = camera.projection()[1].y * camera.size.y / 2 * style.radius;
  const glm::dmat4 to_eye = camera.view() * style.transform;
  program.set("to_eye", to_eye);
  program.set("to_clip", camera.projection() * to_eye);
  program.set("turn", to_eye / length(to_eye[0]));
  program.set("colour", style.colour);
  program.set("least_opacity", least_opacity(style));
  program.set("inside", style.inside.value_or(Colour(0)));
  program.set("wire_width", stage.scale);
  program.set("least_size", style.width * stage.scale);
  program.set("size_at_depth_one", static_cast<float>(2 * radius_in_pixels / camera.distance));
  glLineWidth(std::max(1.0f, style.width * stage.scale));
  enable(GL_PROGRAM_POINT_SIZE, has.points);
  glDepthMask(hides_others(style) && !as_sides ? GL_TRUE : GL_FALSE);

  int unit = 0;
  const auto bind_table = [&](const char* name, const GlStorage& buffer, bool is_used,
                              GLenum format, int texels_each) {
    program.set(name, ++unit);
    if (is_used && buffer.size() * texels_each > limit(GL_MAX_TEXTURE_BUFFER_SIZE)) {
      throw SizeError("there are too many triangles for OpenGL to texture, outline or colour each");
    }
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, tables_[unit - 1]);
    glTexBuffer(GL_TEXTURE_BUFFER, format, is_used ? buffer.name() : 0);
  };
  const bool finds_corners = has.wireframe || has.texture;
  bind_table("positions", drawable.positions, finds_corners, GL_R32F, 3);
  bind_table("indices", drawable.triangles, finds_corners && has.indexed, GL_R32UI, 3);
  bind_table("face_colours", drawable.face_colours, has.face_colours, GL_RGBA8, 1);
  bind_table("texcoords", drawable.texcoords, has.texture, GL_RG32F, 3);
  if (has.texture) item.texture.bind(drawable.texture, Texture::Use::on_surface);

  bind_attribute(0, drawable.positions, true, 3, GL_FLOAT);
  bind_attribute(1, drawable.normals, has.normals, 3, GL_FLOAT);
  bind_attribute(2, drawable.colours, has.colours, 4, GL_UNSIGNED_BYTE);
  if (has.indexed) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, has.indices->name());
    glDrawElements(mode_of(drawable.primitive), has.count, GL_UNSIGNED_INT, nullptr);
  } else {
    glDrawArrays(mode_of(drawable.primitive), 0, has.count);
  }
}

}  // namespace rill::viewer::gl
