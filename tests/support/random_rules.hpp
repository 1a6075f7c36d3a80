#pragma once

#include <random>
#include <string>
#include <vector>

namespace referee::testing {

/// Fills in a template: each `#` becomes a digit in 1..4, and each `@` one in 0..9.
inline std::string with_random_digits(std::string text, std::mt19937& random) {
  for (char& character : text) {
    if (character == '#') character = static_cast<char>('1' + random() % 4);
    if (character == '@') character = static_cast<char>('0' + random() % 10);
  }
  return text;
}

inline std::string random_choice(const std::vector<std::string>& templates, std::mt19937& random) {
  return with_random_digits(templates[random() % templates.size()], random);
}

}  // namespace referee::testing
