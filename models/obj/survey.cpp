#include <rill/models/obj/survey.hpp>

namespace rill::formats::obj {
namespace {

// A line that is none of the four common statements.
struct Remark {
  std::size_t offset;
  std::int64_t faces_before;  // in its block
};

// What a statement that we pass over describes, or nothing if it is not OBJ.
std::string_view subject_of(std::string_view keyword) {
  if (keyword == "l") return "lines";
  if (keyword == "p") return "points";
  if (keyword == "s") return "smoothing groups";
  for (const char* known : {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm",
                            "trim", "hole", "scrv", "sp", "end", "con", "mg", "ctech", "stech"})
    if (keyword == known) return "free-form geometry";
  for (const char* known :
       {"bevel", "c_interp", "d_interp", "lod", "maplib", "usemap", "shadow_obj", "trace_obj"})
    if (keyword == known) return "display settings";
  return "";
}

struct RemarkReader {
  Reading& reading;
  Survey& survey;
  std::size_t heading_end;
  std::array<std::vector<NameChange>, namings.size()> changes = {};
  bool has_strange_line = false;

  void read(Words words, std::int64_t face) {
    const std::size_t offset = words.offset();
    Annotations& annotations = reading.file.mesh.annotations;
    if (!words.has_word()) {
      if (const std::string_view line = Words(words).rest_of_line(); line.starts_with("#MRGB ")) {
        survey.painted += line.substr(6);
      } else if (offset < heading_end) {
        annotations.comments.emplace_back(take_comment(words));
      }
      return;
    }
    const std::string_view keyword = words.word();
    const std::string_view rest = words.rest_of_line();
    if (const auto* naming = std::ranges::find(namings, keyword, &Naming::keyword);
        naming != namings.end()) {
      changes.at(naming - namings.begin()).push_back({face, rest});
    } else if (keyword == "mtllib") {
      if (!rest.empty()) annotations.material_files.emplace_back(rest);
    } else if (keyword != "s" || (rest != "off" && rest != "0")) {
      pass_over(keyword, offset);
    }
  }

  void pass_over(std::string_view keyword, std::size_t offset) {
    std::vector<std::string>& not_read = reading.file.not_read;
    if (const std::string_view subject = subject_of(keyword); !subject.empty()) {
      if (!std::ranges::contains(not_read, subject)) not_read.emplace_back(subject);
    } else if (survey.total().positions == 0) {
      refuse_start(reading.bytes, "an OBJ file");
    } else if (!std::exchange(has_strange_line, true)) {
      reading.note({offset, "ignored lines that are not OBJ, first " + excerpt(keyword)});
    }
  }
};

// Where the comments that open the file end. Later ones are exporters' tallies.
std::size_t end_of_heading(std::string_view text) {
  Words words(text, text_start(text));
  words.skip_comments();
  return words.offset();
}

}  // namespace

Survey survey(Lines& lines, Reading& reading) {
  const std::size_t block_count = lines.cut_from(text_start(lines.text()));
  Survey result;
  result.before.resize(block_count + 1);
  std::vector<std::vector<Remark>> remarks(block_count);
  lines.for_each_block([&](std::size_t block) {
    Counts counts;
    lines.for_each_line(block, [&](Words& words) {
      const Statement statement = take_statement(words);
      counts.add(statement);
      if (statement == Statement::other) remarks[block].push_back({words.offset(), counts.faces});
    });
    result.before[block + 1] = counts;
  });
  for (std::size_t block = 0; block < block_count; ++block) {
    for (const auto kind :
         {&Counts::positions, &Counts::texcoords, &Counts::normals, &Counts::faces})
      result.before[block + 1].*kind += result.before[block].*kind;
  }

  RemarkReader reader{reading, result, end_of_heading(lines.text())};
  for (std::size_t block = 0; block < block_count; ++block) {
    for (const auto [offset, faces_before] : remarks[block])
      reader.read(Words(lines.text(), offset), result.before[block].faces + faces_before);
  }
  for (std::size_t at = 0; at < namings.size(); ++at) {
    if (reader.changes.at(at).empty()) continue;
    Attribute names =
        labelled(namings.at(at).attribute, reader.changes.at(at), result.total().faces);
    if (!std::ranges::all_of(names.labels, &std::string::empty))
      result.face_attributes.push_back(std::move(names));
  }
  return result;
}

}  // namespace rill::formats::obj
