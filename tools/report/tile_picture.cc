#include "tools/report/tile_picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/report/markup.h"

namespace tileproof {
namespace {

using Cell = TileMap::Cell;

// Room for the labels and the ring.
constexpr double kLeftMargin = 60;
constexpr double kMargin = 24;

struct Look {
  std::string_view style;
  std::string_view meaning;
};

Look LookOf(Cell cell) {
  switch (cell) {
    case Cell::kRight:
      return {"right", "the same as the source's"};
    case Cell::kWrong:
      return {"wrong", "wrong"};
    case Cell::kMissed:
      return {"missed", "missed: it keeps its initial value"};
    case Cell::kNotWritten:
      return {"idle", "not written by the iterations that race"};
    case Cell::kWrittenOnce:
      return {"right", "written once"};
    case Cell::kWrittenTwice:
      return {"twice", "written twice or more"};
    case Cell::kReadAndWritten:
      return {"wrong", "written by one iteration and read by another"};
    case Cell::kUndecided:
      break;
  }
  return {"idle", "not compared"};
}

// Where each edge is drawn. A thin cell is widened, so that it shows.
std::vector<double> Pixels(const TileMap::Axis& axis, double start) {
  constexpr double kLength = 320;
  constexpr double kWidestElement = 32;
  constexpr double kThinnestCell = 5;
  const double scale = std::min(
      kLength / static_cast<double>(axis.edges.back()), kWidestElement);
  std::vector<double> pixels = {start};
  for (size_t i = 1; i < axis.edges.size(); ++i) {
    const auto size = static_cast<double>(axis.edges[i] - axis.edges[i - 1]);
    pixels.push_back(pixels.back() + std::max(size * scale, kThinnestCell));
  }
  return pixels;
}

std::string Span(int64_t start, int64_t end) {
  return end == start + 1 ? absl::StrCat(start)
                          : absl::StrCat(start, "..", end - 1);
}

// Such as "[0, 448..456, 0..31]", for the cells from `first` up to `end`.
std::string Region(const TileMap& map, std::array<size_t, 2> first,
                   std::array<size_t, 2> end) {
  std::vector<std::string> parts;
  parts.reserve(map.element.size());
  for (int64_t i : map.element) parts.push_back(absl::StrCat(i));
  for (size_t a = 0; a < 2; ++a) {
    const auto& [dimension, edges] = map.axes[a];
    if (dimension >= 0) parts[dimension] = Span(edges[first[a]], edges[end[a]]);
  }
  return absl::StrCat("[", absl::StrJoin(parts, ", "), "]");
}

size_t WitnessCell(const TileMap& map, const TileMap::Axis& axis) {
  if (axis.dimension < 0) return 0;
  return std::ranges::find(axis.edges, map.element[axis.dimension]) -
         axis.edges.begin();
}

// The witness's cell, and as many others as leave `gap` between two labels.
std::vector<size_t> CellsToLabel(const TileMap& map, const TileMap::Axis& axis,
                                 const std::vector<double>& pixels,
                                 double gap) {
  if (axis.dimension < 0) return {};
  std::vector<size_t> cells = {WitnessCell(map, axis)};
  for (size_t cell = 0; cell + 1 < pixels.size(); ++cell) {
    if (std::ranges::all_of(cells, [&](size_t other) {
          return std::abs(pixels[cell] - pixels[other]) >= gap;
        })) {
      cells.push_back(cell);
    }
  }
  return cells;
}

// Each gives the index at which its cell starts.
std::string Labels(const TileMap& map, const std::vector<double>& y,
                   const std::vector<double>& x) {
  const auto& [down, across] = map.axes;
  std::string labels;
  for (size_t row : CellsToLabel(map, down, y, 28)) {
    absl::StrAppendFormat(
        &labels, R"(<text x="%.1f" y="%.1f" text-anchor="end">%d</text>)",
        kLeftMargin - 8, y[row] + 9, down.edges[row]);
  }
  const double gap = 20 + 7 * absl::StrCat(across.edges.back()).size();
  for (size_t column : CellsToLabel(map, across, x, gap)) {
    absl::StrAppendFormat(&labels, R"(<text x="%.1f" y="%.1f">%d</text>)",
                          x[column], kMargin - 8, across.edges[column]);
  }
  return labels;
}

std::string Caption(const TileMap& map) {
  const auto& [down, across] = map.axes;
  std::string text = absl::StrCat(
      "<p>Elements ",
      Region(map, {0, 0}, {down.edges.size() - 1, across.edges.size() - 1}));
  if (down.dimension >= 0) {
    absl::StrAppend(&text, ", with dimension ", down.dimension, " down and ",
                    across.dimension, " across");
  }
  absl::StrAppend(&text, ". The ring marks [", absl::StrJoin(map.element, ", "),
                  "]. Each cell is judged by its first element.</p>");
  if (!map.larger_arguments.empty()) {
    absl::StrAppend(
        &text,
        "<p>To show its tiles, the fault is drawn for larger arguments: ",
        EscapeMarkup(absl::StrJoin(map.larger_arguments, ", ")), ".</p>");
  }
  for (Cell cell : std::set(map.cells.begin(), map.cells.end())) {
    absl::StrAppendFormat(&text, "<div><i class=\"%s\"></i>%s</div>",
                          LookOf(cell).style, LookOf(cell).meaning);
  }
  return text;
}

}  // namespace

std::string FormatPicture(const TileMap& map) {
  const std::vector<double> y = Pixels(map.axes[0], kMargin);
  const std::vector<double> x = Pixels(map.axes[1], kLeftMargin);
  std::string shapes;
  auto cell = map.cells.begin();
  for (size_t row = 0; row + 1 < y.size(); ++row) {
    for (size_t column = 0; column + 1 < x.size(); ++column) {
      const auto [style, meaning] = LookOf(*cell++);
      absl::StrAppendFormat(
          &shapes,
          R"(<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f">)"
          "<title>%s: %s</title></rect>\n",
          style, x[column], y[row], x[column + 1] - x[column],
          y[row + 1] - y[row],
          Region(map, {row, column}, {row + 1, column + 1}), meaning);
    }
  }
  const double width = x.back() + kMargin;
  const double height = y.back() + kMargin / 2;
  const size_t row = WitnessCell(map, map.axes[0]);
  const size_t column = WitnessCell(map, map.axes[1]);
  return absl::StrFormat(
      R"(<figure><svg role="img" aria-label="Tiles" width="%.0f" height="%.0f" viewBox="0 0 %.0f %.0f">
%s<circle cx="%.1f" cy="%.1f" r="7"/></svg>
<figcaption>%s</figcaption></figure>
)",
      width, height, width, height, shapes + Labels(map, y, x),
      (x[column] + x[column + 1]) / 2, (y[row] + y[row + 1]) / 2, Caption(map));
}

}  // namespace tileproof
