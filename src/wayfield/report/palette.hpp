#pragma once

#include <array>

#include "wayfield/io/colour.hpp"
#include "wayfield/maps/cell.hpp"

/// What pages and pictures share.
namespace wayfield::palette {

/// In the order of Occupancy. They differ in lightness too, for readers who confuse hues.
inline constexpr std::array<Colour, 4> kCells{
    {{253, 252, 248}, {205, 211, 218}, {43, 52, 64}, {236, 164, 76}}};
inline constexpr Colour kOffMap{232, 235, 239};
inline constexpr Colour kRoute{23, 102, 216};
inline constexpr Colour kStart{16, 138, 84};
inline constexpr Colour kGoal{134, 55, 196};
inline constexpr Colour kAlarm{212, 38, 30};
inline constexpr Colour kUnmapped{158, 74, 22};
inline constexpr Colour kAbsent{226, 214, 190};
inline constexpr Colour kScan{232, 62, 140};
inline constexpr Colour kArc{0, 176, 80};
inline constexpr Colour kMover{0, 133, 150};
inline constexpr Colour kOdometry{176, 112, 56};
inline constexpr Colour kLoop{24, 178, 110};
inline constexpr Colour kParticle{160, 60, 220};
inline constexpr Colour kUnsure{240, 150, 0};
inline constexpr Colour kAlternative{196, 32, 128};
inline constexpr Colour kStreamline{52, 84, 110};
inline constexpr Colour kSample{20, 20, 24};
inline constexpr Colour kWhite{255, 255, 255};

/// These tint what lies under them. Pressures run from low to high, and are pale so that lines stand out.
inline constexpr std::array<Colour, 3> kPressures{{{130, 204, 255}, {255, 250, 190}, {255, 160, 120}}};
inline constexpr Colour kStrongFlow{40, 160, 96};  ///< The region's outline.
inline constexpr Colour kInStrongFlow{226, 232, 228};

inline constexpr Colour kOpenGround{244, 245, 242};
inline constexpr Colour kFieldEdge{58, 92, 48};
inline constexpr Colour kTerrain{196, 172, 132};
inline constexpr Colour kFence{176, 104, 0};
inline constexpr Colour kMissed{255, 96, 40};
/// None is like a zone, the fence or the tints below.
inline constexpr std::array<Colour, 5> kSorties{{kRoute, kAlternative, kCells[2], kGoal, kMover}};
/// These tint ground that is in 1, 2, 3 or 4, 5 to 9, and more pictures.
inline constexpr std::array<Colour, 5> kOverlaps{
    {{255, 236, 190}, {250, 248, 196}, {226, 243, 200}, {198, 232, 192}, {166, 216, 184}}};

inline Colour mixed(Colour from, Colour to, double share) {
  const auto channel = [&](int a, int b) {
    return static_cast<std::uint8_t>(floor_to_int(a + share * (b - a) + 0.5));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

}  // namespace wayfield::palette
