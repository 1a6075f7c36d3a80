#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/case.hpp"
#include "format/input_format.hpp"
#include "text/scanner.hpp"

namespace referee::format {

/// Cases that are one plain line of integers each, parsed ahead in bulk. Files hold millions of
/// such cases, and reading them one at a time costs more than solving them.
class LineBatch {
 public:
  /// It stays empty for any other format, and under `strict`.
  LineBatch(const InputFormat& format, bool strict);

  [[nodiscard]] bool is_empty() const { return next_ == end_; }

  /// Takes the plain lines that the scanner already holds. False if there are none.
  [[nodiscard]] bool refill(text::Scanner& scanner);

  void take(Case& into) {
    if (into.values.size() != per_line_) into.values.resize(per_line_);
    for (Value& value : into.values) value = Int128{*next_++};
    into.start = {next_line_++, 1};
  }

 private:
  std::size_t per_line_;
  std::int64_t low_ = INT64_MIN;
  std::int64_t high_ = INT64_MAX;
  std::vector<std::int64_t> values_;
  const std::int64_t* next_ = nullptr;
  const std::int64_t* end_ = nullptr;
  std::uint64_t next_line_ = 0;
};

}  // namespace referee::format
