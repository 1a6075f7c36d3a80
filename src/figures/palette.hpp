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
  constexpr std::array<Colour, 15> kColours{{{"#e6e9ec", false, 0},
                                             {"#33383d", true, 0},
                                             {"#0072b2", true, 32},
                                             {"#e69f00", false, 172},
                                             {"#009e73", true, 36},
                                             {"#f0e442", false, 142},
                                             {"#cc79a7", false, 175},
                                             {"#56b4e9", false, 74},
                                             {"#d55e00", true, 166},
                                             {"#e3eef8", false, 0},
                                             {"#b5d4ea", false, 0},
                                             {"#7ab3d9", false, 74},
                                             {"#2f7fbc", true, 32},
                                             {"#0b4a85", true, 25},
                                             {"#ffffff", false, 0}}};
  return kColours[static_cast<std::size_t>(tone)];
}

}  // namespace referee::figures
