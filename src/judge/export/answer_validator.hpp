#pragma once

#include <string>

namespace referee::judge::exporting {

/// A C++ program that takes an input's path, and exits with 42 if its standard input is just what
/// the solution prints for that. The solution must end with `int main()`.
[[nodiscard]] std::string answer_validator(std::string solution);

}  // namespace referee::judge::exporting
