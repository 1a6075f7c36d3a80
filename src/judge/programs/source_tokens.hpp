#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace referee::judge {

/// The words and single signs of a source, without its comments and literals. That is enough to
/// find a class or a main. It keeps views of the text.
class SourceTokens {
 public:
  enum class Syntax { cpp, java, python };

  SourceTokens(std::string_view text, Syntax syntax);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// Empty past the end.
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return index < size() ? tokens_[index] : std::string_view();
  }

  [[nodiscard]] bool has_at(std::size_t index, std::initializer_list<std::string_view> run) const;
  [[nodiscard]] std::size_t count(std::initializer_list<std::string_view> run) const;

 private:
  std::vector<std::string_view> tokens_;
};

}  // namespace referee::judge
