#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace referee::codegen {

/// The C++ type of an integer: `int`, `long long` or `__int128`.
enum class Width { small, narrow, wide };

/// The type that holds a variable of that width.
[[nodiscard]] const char* type_name(Width width);

/// The functions that a program needs beside its own logic, collected as they are asked for.
class Support {
 public:
  /// Gives the name by which to call the function, which takes and gives integers of that width.
  std::string use(std::string_view function, Width width = Width::narrow);

  /// In an order in which each can call the earlier ones.
  [[nodiscard]] std::string definitions() const;

 private:
  std::set<std::pair<std::string, bool>> used_;
};

}  // namespace referee::codegen
