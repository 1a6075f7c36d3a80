#include "native/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "platform/host.hpp"
#include "text/display.hpp"

namespace referee::native {
namespace {

using codegen::NativeGiven;
using codegen::NativeStatus;

constexpr double kNanosecondsForStep = 8;
constexpr double kNanosecondsBetweenPolls = 4e6;
constexpr std::uintptr_t kHugePage = std::uintptr_t{2} << 20;
constexpr std::uintptr_t kPage = 4096;
constexpr Int128 kLargestValue = Int128{1} << 62;

/// A number that does not fit.
struct TooWide {};

long long narrowed(Int128 value) {
  if (!fits_int64(value)) throw TooWide();
  return static_cast<long long>(value);
}

/// What the work gives, or nothing if it meets an error or a number that does not fit.
template <class Work>
auto unless_failing(const Work& work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const rules::OutOfBudget&) {
    throw;
  } catch (const text::Error&) {
    return std::nullopt;
  } catch (const TooWide&) {
    return std::nullopt;
  }
}

const void* start_of(const rules::Value& list) {
  if (const auto* text = std::get_if<std::string>(&list)) return text->data();
  return std::get<rules::IntegerList>(list).narrow().data();
}

void add_starts(const rules::Value& list, std::vector<const void*>& starts) {
  const auto* rows = std::get_if<rules::Rows>(&list);
  if (rows == nullptr) return starts.push_back(start_of(list));
  for (const rules::Value& row : rows->items) add_starts(row, starts);
}

}  // namespace

std::optional<Box> box_of(const analysis::Plan& plan, rules::Evaluator& evaluator) {
  return unless_failing([&] {
    Box box;
    const auto& axes = plan.model->order.axes;
    for (std::size_t level = 0; level < plan.game().state.size(); ++level) {
      const analysis::Extent& extent =
          plan.model->region.extents[axes.empty() ? level : axes[level].index];
      box.low.push_back(narrowed(evaluator.value(extent.low)));
      box.high.push_back(narrowed(evaluator.value(extent.high)));
      if (box.low.back() < -kLargestValue || box.high.back() > kLargestValue) throw TooWide();
    }
    return box;
  });
}

double steps_for(const analysis::Plan& plan, double positions) {
  return positions * plan.most_work / kNanosecondsForStep;
}

Table::Table(const analysis::Plan& plan, codegen::NativeModule module,
             std::unique_ptr<Library> library, rules::Budget& budget)
    : plan_(plan),
      module_(std::move(module)),
      budget_(budget),
      host_{this,
            [](void* table, void* old, long long bytes) {
              return static_cast<Table*>(table)->allocate(old, bytes);
            },
            [](void* table) { return static_cast<Table*>(table)->poll(); }},
      library_(std::move(library)),
      calls_(*static_cast<const codegen::NativeCalls*>(library_->symbol(codegen::kNativeCalls))),
      state_(plan.game().state.size()) {}

void* Table::allocate(void* old, long long bytes) {
  const auto held = blocks_.find(old);
  const long long more = bytes - (held != blocks_.end() ? held->second : 0);
  if (!budget_.has_memory(static_cast<double>(more))) return nullptr;
  const auto size = static_cast<std::size_t>(bytes);
  if (held != blocks_.end()) blocks_.erase(held);
  if (size == 0) return std::free(old), nullptr;
  void* const block = old == nullptr ? std::calloc(size, 1) : std::realloc(old, size);
  blocks_[block] = bytes;
  // Faulting small pages in would take longer than filling them.
  if (block != nullptr && size >= 2 * kHugePage) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(block) % kPage;
    platform::ask_for_huge_pages(static_cast<char*>(block) - offset, size + offset);
  }
  return block;
}

void Table::charge(double positions) {
  // Marking does its most work only where every position is lost.
  const double share = plan_.marking ? std::sqrt(plan_.least_work / plan_.most_work) : 1;
  steps_owed_ += share * steps_for(plan_, positions);
  const double steps = std::floor(std::min(steps_owed_, 1e15));
  steps_owed_ -= steps;
  budget_.spend(static_cast<std::uint64_t>(steps));
}

// No exception may pass through the library, whose compiler may not be ours.
long long Table::poll() {
  try {
    const auto passed = static_cast<double>(between_polls_);
    positions_polled_ += passed;
    charge(passed);
    is_interrupted_ = between_polls_ > 0 && !(*goes_on_)(std::nullopt);
    between_polls_ = static_cast<long long>(std::clamp(
        kNanosecondsBetweenPolls / plan_.most_work, 1.0, std::max(16.0, positions_polled_ / 16)));
    return is_interrupted_ ? 0 : between_polls_;
  } catch (...) {
    thrown_ = std::current_exception();
    return 0;
  }
}

Table::Status Table::status_of(NativeStatus status) {
  if (status == NativeStatus::done) return Status::done;
  is_prepared_ = false;
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  return std::exchange(is_interrupted_, false) ? Status::interrupted : Status::gave_up;
}

NativeGiven Table::given_for(const rules::Value& value) {
  if (const auto* number = std::get_if<Int128>(&value)) return {nullptr, narrowed(*number)};
  const auto length = static_cast<long long>(length_of(value));
  if (const auto* list = std::get_if<rules::IntegerList>(&value);
      list != nullptr && !list->is_narrow())
    throw TooWide();
  const auto* rows = std::get_if<rules::Rows>(&value);
  if (rows == nullptr) return {start_of(value), length};
  std::vector<NativeGiven>& views = own_rows_.emplace_back();
  for (const rules::Value& row : rows->items) views.push_back(given_for(row));
  return {views.data(), length};
}

bool Table::prepare(rules::Evaluator& evaluator, bool may_keep_few_rows) {
  is_prepared_ = false;
  own_values_.clear();
  own_rows_.clear();
  borrowed_.clear();
  const auto givens = unless_failing([&] {
    std::vector<NativeGiven> all;
    for (const rules::Expr& source : module_.givens) {
      // The one case of a file may be large, and no other will want its table.
      const bool borrows = is_list_variable(source) && plan_.game().framing == rules::Framing::one;
      if (borrows) add_starts(evaluator.input(source->slot), borrowed_[source->slot]);
      all.push_back(given_for(borrows ? evaluator.input(source->slot)
                              : is_list_variable(source)
                                  ? own_values_.emplace_back(evaluator.input(source->slot))
                                  : own_values_.emplace_back(evaluator.lasting_value(source))));
    }
    return all;
  });
  std::optional<Box> box = box_of(plan_, evaluator);
  if (!givens || !box) return false;
  box_ = std::move(*box);
  const auto rows = static_cast<long long>(plan_.rows_needed);
  first_row_kept_ = may_keep_few_rows && rows > 0 && rows < box_.length(0)
                        ? std::optional(box_.length(0) - rows)
                        : std::nullopt;
  between_polls_ = 0;
  positions_polled_ = 0;
  if (status_of(calls_.prepare(&host_, givens->data(), keeps_few_rows() ? rows - 1 : -1)) !=
      Status::done)
    return false;
  if (plan_.loop == analysis::Loop::sweep || plan_.loop == analysis::Loop::marking) {
    sweep_.emplace(
        plan_, box_,
        [this](const Box& part) {
          return calls_.fill(part.low.data(), part.high.data()) == NativeStatus::done;
        },
        module_.is_thread_safe, keeps_few_rows());
  }
  return is_prepared_ = true;
}

bool Table::is_ready_for(const rules::Evaluator& evaluator) const {
  return std::ranges::all_of(borrowed_, [&](const auto& each) {
    std::vector<const void*> starts;
    add_starts(evaluator.input(each.first), starts);
    return starts == each.second;
  });
}

Table::Status Table::finish_sweep(const GoesOn& goes_on) {
  const double whole = box_.positions();
  const rules::Budget::Activity activity(budget_, [&] {
    return fmt::format("{:.0f} of {:.0f} positions", whole - sweep_->positions_left(), whole);
  });
  while (!sweep_->is_done()) {
    const double before = sweep_->positions_left();
    if (!sweep_->step()) return status_of(NativeStatus::gave_up);
    charge(before - sweep_->positions_left());
    if (sweep_->is_done()) break;
    budget_.check();
    if (!goes_on(sweep_->seconds_left())) return Status::interrupted;
  }
  return Status::done;
}

bool Table::take_state(std::span<const rules::Word> state) {
  for (std::size_t index = 0; index < state.size(); ++index) {
    if (state[index] < -kLargestValue || state[index] > kLargestValue) return false;
    state_[index] = static_cast<long long>(state[index]);
  }
  if (calls_.holds(state_.data()) != NativeStatus::done) return false;
  if (!keeps_few_rows()) return true;
  const analysis::Axis rows = plan_.model->order.axes.front();
  const long long row =
      rows.ascends ? state_[rows.index] - box_.low[0] : box_.high[0] - state_[rows.index];
  return row >= *first_row_kept_;
}

bool Table::recall(std::span<const rules::Word> state, Entry& entry) {
  return take_state(state) &&
         calls_.value(state_.data(), &entry.value, &entry.distance) == NativeStatus::done;
}

Table::Entry Table::look_up(std::span<const rules::Word> state, const GoesOn& goes_on) {
  if (!take_state(state)) return {Status::outside};
  Entry entry{sweep_ && !sweep_->is_done() ? finish_sweep(goes_on) : Status::done};
  if (entry.status != Status::done) return entry;
  std::optional<rules::Budget::Activity> activity;
  if (!sweep_)
    activity.emplace(budget_, [this] {
      return text::counted(static_cast<std::uint64_t>(positions_polled_), "position");
    });
  goes_on_ = &goes_on;
  entry.status = status_of(calls_.value(state_.data(), &entry.value, &entry.distance));
  return entry;
}

double Table::positions() const {
  return plan_.visits_whole_region() || plan_.storage == analysis::Storage::array
             ? box_.positions()
             : positions_polled_;
}

double Table::bytes() const {
  double total = 0;
  for (const auto& [block, size] : blocks_) total += static_cast<double>(size);
  return total;
}

}  // namespace referee::native
