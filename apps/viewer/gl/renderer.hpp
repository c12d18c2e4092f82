#pragma once

#include <rill/viewer/gl/canvas.hpp>
#include <rill/viewer/gl/program.hpp>
#include <rill/viewer/gl/texture.hpp>
#include <rill/viewer/viewer.hpp>

#include <list>
#include <map>

namespace rill::viewer::gl {

/// What a picture depends on, besides the drawables.
struct Stage {
  Camera camera;
  Background background;
  float scale;  ///< pixels for each one at 96 dpi

  bool operator==(const Stage&) const = default;
};

class Renderer {
 public:
  void add(Drawable& drawable) { items_.emplace_back(&drawable); }
  void remove(const Drawable& drawable);

  /// Of the visible positions, found in their context.
  Bounds bounds() const;

  /// Draws on the canvas and waits, unless it has that picture already. Returns whether it drew.
  bool draw(const Stage& stage);
  const Canvas& canvas() const { return canvas_; }

 private:
  struct Item {
    explicit Item(Drawable* given) : drawable(given) {}

    Drawable* drawable;
    Texture texture;
    std::pair<Style, std::uint64_t> as_drawn;
  };

  bool take_changes();
  const Program& use_program(const std::string& macros, bool is_backdrop);
  void draw_backdrop(const Stage& stage);
  void draw_items(std::span<Item* const> items, const Stage& stage);
  void draw_geometry(Item& item, const Stage& stage, GLenum polygon_mode);

  std::list<Item> items_;
  std::optional<Stage> drawn_;
  Canvas canvas_;
  std::map<std::string, Program> programs_;
  Object arrays_{glGenVertexArrays, glDeleteVertexArrays};
  /// The buffers that the fragment shader reads by triangle.
  std::array<Object, 4> tables_{{{glGenTextures, glDeleteTextures},
                                 {glGenTextures, glDeleteTextures},
                                 {glGenTextures, glDeleteTextures},
                                 {glGenTextures, glDeleteTextures}}};
};

}  // namespace rill::viewer::gl
