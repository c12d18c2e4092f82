// The window of `rill ifs`, or its picture of an expansion.

#include "drawing_facts.hpp"
#include "ifs_scene.hpp"
#include "saver.hpp"

#include <rill/models/printable.hpp>
#include <rill/viewer/panel.hpp>

namespace rill::app {
namespace {

class IfsWindow {
 public:
  IfsWindow(const IfsJob& job, IfsSource source, const Attractor& attractor)
      : prefers_ascii_(job.prefers_ascii),
        source_(std::move(source)),
        viewer_({.output = job.output, .size = job.size}) {
    open(attractor, {job.plays_chaos_game, level_of(job, attractor.system), job.points, job.seed});
  }

  Report run(const std::filesystem::path& output) {
    add_keys();
    viewer_.panel = [this] { lay_out_panel(); };
    viewer_.on_message = say;
    viewer_.on_drop = [this](const std::filesystem::path& path) {
      IfsSource dropped = source_;
      dropped.entries = read_ifs(path);
      dropped.chosen = 0;
      choose(dropped, 0);
      source_ = std::move(dropped);
    };
    viewer_.show([this](viewer::Frame& frame) {
      viewer_.camera.margin = viewer_.panel_width();
      frame.again = scene_->update();
      viewer_.set_title("rill: " + scene_->description());
    });
    return drawing_report(viewer_, output, scene_->description(), scene_->facts());
  }

 private:
  using Settings = IfsScene::Settings;

  void open(const Attractor& attractor, const Settings& settings) {
    scene_ = std::make_unique<IfsScene>(viewer_, attractor, settings);
    scene_->frame();
    // The name comes from a file, so it must not lead out of this folder.
    saver_.name = printable(attractor.system.name);
    std::ranges::replace_if(saver_.name, [](char c) { return c == '/' || c == '.'; }, '_');
    saver_.name += ".ply";
  }

  /// The choice moves on even if that system cannot be drawn, so that the keys can pass it.
  void choose(IfsSource& source, int place) {
    const auto count = static_cast<int>(source.entries.size());
    source.chosen = (place + count) % count;
    viewer_.say("");
    const Attractor attractor =
        source.make(source.chosen, [this](std::string_view note) { viewer_.say(note); });
    Settings settings = scene_->settings;
    settings.level = attractor.system.level.value_or(0);
    open(attractor, settings);
  }

  void change(const Settings& settings) {
    scene_ = std::make_unique<IfsScene>(viewer_, scene_->attractor, settings);
    viewer_.say("");
  }

  void step(int finer) {
    Settings next = scene_->settings;
    if (next.plays_chaos_game) {
      next.points = std::llround(
          std::clamp(static_cast<double>(next.points) * std::pow(4, finer), 1.0, 1e15));
    } else {
      next.level = std::max(0, next.level + finer);
    }
    change(next);
  }

  LeftOut save_mesh(const std::filesystem::path& path) const {
    const IfsExpansion expansion(scene_->attractor, scene_->settings.level);
    const MeshFormat format = output_format(path, prefers_ascii_);
    write_expansion(path, expansion, format);
    return not_written(expansion.outline(), format);
  }

  void add_keys() {
    viewer_.on_key('R', "Reset the camera", [this] { scene_->frame(); });
    viewer_.on_key('+', "A level deeper, or more points", [this] { step(1); });
    viewer_.on_key('-', "A level less, or fewer points", [this] { step(-1); });
    viewer_.on_key('C', "Chaos game or pieces", [this] {
      Settings next = scene_->settings;
      next.plays_chaos_game ^= true;
      change(next);
    });
    viewer_.on_key('N', "Next system", [this] { choose(source_, source_.chosen + 1); });
    viewer_.on_key('B', "Back one system", [this] { choose(source_, source_.chosen - 1); });
    saver_.add_keys();
  }

  void lay_out_panel() {
    namespace panel = viewer::panel;
    const Ifs& ifs = scene_->attractor.system;
    panel::heading(ifs.name);
    scene_->lay_out_count();
    lay_out_drawing_facts(viewer_);

    panel::heading("System");
    std::vector<std::string> names;
    std::vector<const char*> labels;
    names.reserve(source_.entries.size());
    labels.reserve(source_.entries.size());
    for (const IfsEntry& entry : source_.entries) {
      labels.push_back(names.emplace_back(printable(entry.name)).c_str());
    }
    int chosen = source_.chosen;
    const bool has_chosen = panel::choice("Show", chosen, labels);
    Settings next = scene_->settings;
    bool has_changed = panel::checkbox("Chaos game", next.plays_chaos_game);
    if (!next.plays_chaos_game) {
      const auto each = static_cast<double>(std::max<std::size_t>(ifs.seed.triangles.size(), 2));
      has_changed |= panel::slider("Level", next.level, 0, level_within(ifs, 16e6 / each));
    } else if (double millions = static_cast<double>(next.points) / 1e6;
               panel::slider("Points", millions, 0.1, 1e4, " million")) {
      next.points = std::llround(std::clamp(millions * 1e6, 1.0, 1e15));
      has_changed = true;
    }
    std::vector<Colour> colours(std::min<std::size_t>(ifs.maps.size(), 30));
    for (int map = 0; map < std::ssize(colours); ++map) colours[map] = map_colour(map);
    panel::legend(colours);
    saver_.lay_out();

    if (has_changed) change(next);
    if (has_chosen) choose(source_, chosen);
  }

  bool prefers_ascii_;
  IfsSource source_;
  viewer::Viewer viewer_;
  Saver saver_{viewer_, [this](const auto& path) { return save_mesh(path); }};
  std::unique_ptr<IfsScene> scene_;
};

}  // namespace

Report show_ifs(const IfsJob& job, BackendChoice backend) {
  const IfsSource source(job);
  const Attractor attractor = source.make(source.chosen, say);
  const ScopedContext scope(choose_context(backend, job, workload_of(job, attractor.system)));
  return IfsWindow(job, source, attractor).run(job.output);
}

}  // namespace rill::app
