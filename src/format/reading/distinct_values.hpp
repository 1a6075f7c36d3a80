#pragma once

#include <memory>

#include "text/int128.hpp"

namespace referee::format {

/// The values that a list has held so far.
class DistinctValues {
 public:
  DistinctValues();
  ~DistinctValues();

  void clear();
  /// False if the value was there already.
  [[nodiscard]] bool insert(Int128 value);

 private:
  struct Set;  // keeps Abseil's headers out of every user of the reader
  std::unique_ptr<Set> set_;
};

}  // namespace referee::format
