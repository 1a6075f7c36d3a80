#pragma once

#include <cstddef>
#include <vector>

#include "search/descent.hpp"

namespace referee::search {

/// Values parts in an order that suits a value that needs all of a part's options.
class Agenda {
 public:
  enum class State { unknown, waiting, done };
  enum class End { done, cycle, stopped };

  class Valuation {
   public:
    virtual ~Valuation() = default;
    [[nodiscard]] virtual State state_of(Part part) const = 0;
    virtual void set_waiting(Part part, bool waiting) = 0;
    /// Stores the part's value and gives true, or calls need() for the parts that it lacks.
    [[nodiscard]] virtual bool try_to_value(Part part) = 0;
  };

  Agenda(std::size_t width, rules::Budget& budget) : width_(width), budget_(budget) {}

  /// Values the part and those that it needs. However it ends, no part is left waiting.
  [[nodiscard]] End run(Part root, Valuation& valuation, const DepthAlarm& alarm);

  void need(const Int128* part) {
    budget_.spend(8);
    budget_.make_room(needed_, width_);
    needed_.insert(needed_.end(), part, part + width_);
  }
  [[nodiscard]] bool needs_any() const { return !needed_.empty(); }

 private:
  [[nodiscard]] End work(Valuation& valuation, const DepthAlarm& alarm);
  [[nodiscard]] bool push_needed(const Valuation& valuation);
  void abandon(Valuation& valuation);

  std::size_t width_;
  rules::Budget& budget_;
  std::vector<Int128> stack_;
  std::vector<Int128> needed_;
  std::vector<const Int128*> order_;
};

}  // namespace referee::search
