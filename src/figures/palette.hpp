#pragma once

#include <array>
#include <cstddef>

#include "figures/figure.hpp"

namespace referee::figures {

struct Colour {
  const char* fill;
  bool is_dark;  ///< text on it must be white
  int terminal;  ///< of the 256; 0 for the terminal's own
};

[[nodiscard]] constexpr Colour colour_of(Tone tone) {
  constexpr std::array<Colour, 14> kColours{{{"#e6e9ec", false, 0},
                                             {"#33383d", true, 0},
                                             {"#0072b2", true, 32},
                                             {"#e69f00", false, 172},
                                             {"#009e73", true, 36},
                                             {"#f0e442", false, 142},
                                             {"#cc79a7", false, 175},
                                             {"#d55e00", true, 166},
                                             {"#fbf4e4", false, 0},
                                             {"#f3e0b5", false, 0},
                                             {"#e3c07c", false, 179},
                                             {"#c2923f", false, 136},
                                             {"#80560f", true, 94},
                                             {"#ffffff", false, 0}}};
  return kColours[static_cast<std::size_t>(tone)];
}

}  // namespace referee::figures
