// A tile map as an HTML figure.

#ifndef TILEPROOF_TOOLS_REPORT_TILE_PICTURE_H_
#define TILEPROOF_TOOLS_REPORT_TILE_PICTURE_H_

#include <string>

#include "verify/tile_map.h"

namespace tileproof {

// An SVG picture with a legend. Its classes are those of report.css.
std::string FormatPicture(const TileMap& map);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_TILE_PICTURE_H_
