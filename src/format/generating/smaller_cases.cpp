#include <algorithm>
#include <numeric>
#include <set>

#include "format/generating/cases.hpp"
#include "format/generating/draft.hpp"
#include "format/generating/mending/edits.hpp"

namespace referee::format {
namespace {

/// Longer tables are changed only in blocks, or the offers would never end.
constexpr std::size_t kMostBlocks = 64;
constexpr Int128 kSimplestTried = 10;

/// Fewer values, or as many with the first difference nearer to zero.
bool is_smaller(const Draft& one, const Draft& other) {
  const auto count = [](const Draft& draft) {
    return std::accumulate(
        draft.begin(), draft.end(), std::size_t{0},
        [](std::size_t sum, const Table& table) { return sum + table.values.size(); });
  };
  if (count(one) != count(other)) return count(one) < count(other);
  return std::ranges::lexicographical_compare(
      one, other, [](const Table& left, const Table& right) {
        return std::ranges::lexicographical_compare(left.values, right.values, {}, absolute,
                                                    absolute);
      });
}

class Reducer {
 public:
  Reducer(const InputFormat& format, const Case& start,
          const std::function<bool(const Case&)>& keeps, const std::function<bool()>& goes_on)
      : format_(format), keeps_(keeps), goes_on_(goes_on), best_(draft_of(format, start)) {}

  void run() {
    put_long_lists_in_order();
    for (Draft before; before != best_ && goes_on_();) {
      before = best_;
      for_each_size([&](std::size_t size) { cut_blocks(size, /*only_ends=*/true); });
      for_each_size([&](std::size_t size) { remove_labels(size); });
      for (std::size_t field = 0; field < best_.size(); ++field) cut_rows_short(field);
      lower_all_together();
      for (std::size_t field = 0; field < best_.size(); ++field) renumber(field);
      for_each_size([&](std::size_t size) { cut_blocks(size, /*only_ends=*/false); });
      for (std::size_t field = 0; field < best_.size(); ++field) lower_values(field);
    }
  }

 private:
  bool offer(const Draft& draft, bool must_be_smaller = true) {
    if (!goes_on_()) return false;
    const std::optional<Case> built = case_from(format_, draft);
    if (!built) return false;
    Draft valid = draft_of(format_, *built);
    if (must_be_smaller ? !is_smaller(valid, best_) : valid == best_) return false;
    // Different edits often come to the same case, and a run costs far more than remembering it.
    if (!offered_.insert(fingerprint(*built)).second || !keeps_(*built)) return false;
    best_ = std::move(valid);
    return true;
  }

  template <class Edit>
  bool offer_edit(std::size_t field, const Edit& edit, bool must_be_smaller = true) {
    if (!goes_on_()) return false;
    Draft draft = best_;
    edit(draft[field].values);
    return offer(draft, must_be_smaller);
  }

  template <class Visit>
  void for_each_size(const Visit& visit) {
    for (std::size_t field = 0; field < best_.size(); ++field) {
      if (is_size(format_, field)) visit(field);
    }
  }

  /// A list in order often shows with fewer values what a random one does, such as an overflow.
  void put_long_lists_in_order() {
    for (std::size_t field = 0; field < best_.size(); ++field) {
      const std::vector<Int128>& values = best_[field].values;
      if (values.size() <= kMostBlocks || format_.fields[field].shape == Shape::sheet ||
          format_.fields[field].shape == Shape::typed || format_.promises ||
          std::ranges::is_sorted(values, std::greater{}))
        continue;
      offer_edit(field, [](auto& list) { std::ranges::sort(list, std::greater{}); }, false);
    }
  }

  bool cut(std::size_t size, std::size_t first, std::size_t count) {
    std::vector<std::size_t> kept(extent_of(format_, best_, size) - count);
    std::iota(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first), 0);
    std::iota(kept.begin() + static_cast<std::ptrdiff_t>(first), kept.end(), first + count);
    return offer(selection(format_, best_, size, kept));
  }

  void cut_blocks(std::size_t size, bool only_ends) {
    const auto extent = [&] { return extent_of(format_, best_, size); };
    for (std::size_t block = extent(); block > 0 && goes_on_();
         block = block > 4 ? block / 2 : block - 1) {
      while (block <= extent() && cut(size, extent() - block, block)) continue;
      while (block <= extent() && cut(size, 0, block)) continue;
      if (only_ends || extent() / block > kMostBlocks) continue;
      // Small blocks are tried at every place, as a pattern may survive only an even cut.
      const std::size_t stride = block <= 2 ? 1 : block;
      for (std::size_t first = stride; first + block < extent() && goes_on_();) {
        if (!cut(size, first, block)) first += stride;
      }
    }
  }

  /// Cutting rows alone would scramble a graph, whose values name its vertices.
  void remove_labels(std::size_t size) {
    constexpr std::size_t kMostLabels = 4 * kMostBlocks;
    if (extent_of(format_, best_, size) > kMostLabels) return;
    for (std::size_t index = extent_of(format_, best_, size); index-- > 0 && goes_on_();) {
      if (const std::optional<Draft> less = without_label(format_, best_, size, index))
        offer(*less);
    }
  }

  /// Shortens the rows of a ragged field: all at once, and then each by blocks.
  void cut_rows_short(std::size_t field) {
    if (!best_[field].ends) return;
    const auto offer_rows = [&](const auto& edit) {
      if (!goes_on_()) return false;
      Draft draft = best_;
      RowList rows = rows_of(draft[field]);
      edit(rows);
      set_rows(format_, draft, field, rows);
      return offer(draft);
    };
    const auto halve = [](RowList& rows) {
      for (std::vector<Int128>& row : rows) row.resize(row.size() / 2);
    };
    while (offer_rows(halve)) continue;
    const auto rows = [&] { return best_[field].rows(); };
    for (std::size_t row = 0; row < rows() && rows() <= kMostBlocks; ++row) {
      const auto length = [&] { return row < rows() ? std::ssize(best_[field].row(row)) : 0; };
      for (std::ptrdiff_t block = length(); block > 0; block = block > 2 ? block / 2 : block - 1) {
        if (length() / block > std::ptrdiff_t{kMostBlocks}) break;
        for (std::ptrdiff_t first = 0; first + block <= length();) {
          const auto cut_block = [&](RowList& all) {
            all[row].erase(all[row].begin() + first, all[row].begin() + first + block);
          };
          if (!offer_rows(cut_block)) first += block;
        }
      }
    }
  }

  /// Keeps the differences or the ratios between values, which lowering one at a time cannot.
  void lower_all_together() {
    const auto offer_for_all = [&](const auto& lowered) {
      if (!goes_on_()) return false;
      Draft draft = best_;
      for (std::size_t field = 0; field < draft.size(); ++field) {
        if (format_.fields[field].is_integer() && is_size(format_, field)) continue;
        std::ranges::transform(draft[field].values, draft[field].values.begin(), lowered);
      }
      return offer(draft);
    };
    Int128 largest = 0;
    for (const Table& table : best_) {
      if (table.values.size() > kMostBlocks) return;
      for (const Int128 value : table.values) largest = std::max(largest, absolute(value));
    }
    while (offer_for_all([](Int128 value) { return value / 2; })) continue;
    for (Int128 step = largest; step > 0; step /= 2) {
      while (offer_for_all([&](Int128 value) { return value >= step ? value - step : value; }))
        continue;
    }
  }

  /// Small numbers in the same order.
  void renumber(std::size_t field) {
    if (format_.fields[field].is_integer()) return;
    std::vector<Int128> sorted = best_[field].values;
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    for (const int first : {0, 1}) {
      offer_edit(field, [&](std::vector<Int128>& values) {
        for (Int128& value : values)
          value = first + (std::ranges::lower_bound(sorted, value) - sorted.begin());
      });
    }
  }

  void lower_values(std::size_t field) {
    const auto count = [&] { return best_[field].values.size(); };
    for (std::size_t block = count(); block > 0 && count() / block <= kMostBlocks; block /= 2) {
      for (std::size_t first = 0; first + block <= count(); first += block) {
        offer_edit(field, [&](std::vector<Int128>& values) {
          std::fill_n(values.begin() + static_cast<std::ptrdiff_t>(first), block, 0);
        });
      }
    }
    for (std::size_t index = 0; index < count() && count() <= kMostBlocks; ++index)
      lower_value(field, index);
  }

  void lower_value(std::size_t field, std::size_t index) {
    // Mending a promise may have cut the table short.
    const auto value = [&] {
      return index < best_[field].values.size() ? best_[field].values[index] : 0;
    };
    const auto offer_value = [&](Int128 lower) {
      return offer_edit(field, [&](std::vector<Int128>& values) {
        if (index < values.size()) values[index] = lower;
      });
    };
    for (Int128 small = 1; small < kSimplestTried && small < absolute(value()); ++small)
      offer_value(value() < 0 ? -small : small);
    // Steps that are powers of two keep the low bits, and the last few keep other residues.
    for (Int128 step = Int128{1} << 125; step > 0; step = step > 8 ? step / 2 : step - 1) {
      while (step <= absolute(value()) && offer_value(value() + (value() < 0 ? step : -step))) {
        // A short step that keeps working would take for ever on a large value.
        const Int128 multiple = absolute(value()) / step * step;
        for (Int128 far = multiple; far > step; far = far / step / 2 * step) {
          if (far <= absolute(value())) offer_value(value() + (value() < 0 ? far : -far));
        }
      }
    }
  }

  const InputFormat& format_;
  const std::function<bool(const Case&)>& keeps_;
  const std::function<bool()>& goes_on_;
  Draft best_;
  std::set<std::uint64_t> offered_;
};

}  // namespace

void offer_smaller_cases(const InputFormat& format, const Case& start,
                         const std::function<bool(const Case&)>& keeps,
                         const std::function<bool()>& goes_on) {
  Reducer(format, start, keeps, goes_on).run();
}

}  // namespace referee::format
