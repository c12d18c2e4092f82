#pragma once

#include "../ifs.hpp"

#include <rill/viewer/viewer.hpp>

namespace rill::app {

/// A system in a viewer, as its pieces or as a chaos game. Making one throws if it cannot be drawn,
/// and leaves the others as they were.
class IfsScene {
 public:
  struct Settings {
    bool plays_chaos_game;
    int level;
    std::int64_t points;
    std::uint64_t seed;
  };

  IfsScene(viewer::Viewer& viewer, Attractor found, const Settings& chosen);

  /// Turns the camera to face it, and fills the picture with it.
  void frame() const;
  /// Plays some more of the game, from the start if the camera has moved. Returns whether any is
  /// left to play.
  bool update();

  std::string description() const;
  void lay_out_count() const;
  nlohmann::ordered_json facts() const;

  const Attractor attractor;
  const Settings settings;

 private:
  void fill_pieces(const IfsExpansion& expansion);

  viewer::Viewer* viewer_;
  viewer::Drawable drawable_;
  std::optional<IfsExpansion> expansion_;
  std::optional<ChaosGame> game_;
};

}  // namespace rill::app
