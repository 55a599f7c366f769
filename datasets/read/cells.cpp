#include "datasets/read/cells.hpp"

#include <algorithm>
#include <unordered_map>

#include "datasets/limits.hpp"
#include "datasets/read/spelling.hpp"
#include "datasets/wording.hpp"

namespace slalom::data {
namespace {

// A number or a date can be read in the file's way, or in the other: with the other decimal mark, or
// with the month first.
struct Meaning {
  Kind kind = Kind::text;
  bool gap = false;
  std::optional<double> usual, other;
};

Meaning meaning_of(const Spelling& spelling, char mark) {
  const auto word = folded(spelling.text);
  if (is_gap_among_numbers(word)) return {.gap = true};
  if (word.find_first_of("0123456789") == std::string::npos) return {};
  Meaning number{Kind::number, false, read_number(word, mark), read_number(word, mark == '.' ? ',' : '.')};
  if (number.usual || number.other) return number;
  Meaning date{Kind::date, false, read_date(word, true), read_date(word, false)};
  return date.usual || date.other ? date : Meaning{};
}

class Interpreter {
 public:
  Interpreter(const CellColumn& source, DecimalMark decimal, Column& column)
      : source_(source),
        spellings_(source.spellings),
        decimal_(decimal),
        column_(column),
        numbers_(source.cells.size()) {
    for (const auto& spelling : spellings_) {
      const Meaning& meaning = meanings_.emplace_back(meaning_of(spelling, decimal.mark));
      if (meaning.kind != Kind::number) numbers_ -= spelling.count;
      if (meaning.kind == Kind::date) dates_ += spelling.count;
      if (meaning.kind == Kind::text && !meaning.gap) texts_ += spelling.count;
    }
  }

  void run() {
    const Kind kind = dates_ > numbers_ ? Kind::date : Kind::number;
    const auto stray = first([&](const Meaning& meaning) { return !meaning.gap && meaning.kind != kind; });
    if (!stray && (kind == Kind::number || numbers_ == 0)) return to_values(kind);
    complain(stray.value_or(*first([](const Meaning&) { return true; })), kind, stray.has_value());
    to_categories(std::max(numbers_, dates_) < texts_ || numbers_are_labels() ? Kind::text : Kind::mixed);
  }

 private:
  template <class Predicate>
  std::optional<std::size_t> first(Predicate holds) const {
    const auto found = std::ranges::find_if(meanings_, holds);
    return found == meanings_.end() ? std::nullopt : std::optional<std::size_t>(found - meanings_.begin());
  }

  void set_fault(std::size_t place, std::string_view fault) {
    column_.fault =
        fmt::format("{}, line {}, column {} ({}): {} {}, or leave the column out with --ignore {}",
                    source_.origin, spellings_[place].line, source_.position + 1, in_quotes(column_.name),
                    in_quotes(spellings_[place].text), fault, source_.position + 1);
  }

  void complain(std::size_t place, Kind kind, bool stray) {
    if (!stray) return set_fault(place, "is a date, but other cells are numbers; write them all as dates");
    set_fault(place, kind == Kind::date ? "is not a date; correct it, empty the cell"
                                        : "is not a finite number; correct it, empty the cell");
  }

  // Whole numbers among many texts (ticket numbers), or a few among texts that repeat (0, 1, 2, 3+).
  bool numbers_are_labels() const {
    std::vector<double> distinct;
    for (const double cell : source_.cells) {
      if (std::isnan(cell)) continue;
      if (!is_whole(cell)) return false;
      if (distinct.size() <= 20 && std::ranges::count(distinct, cell) == 0) distinct.push_back(cell);
    }
    std::size_t words = 0, rarest = SIZE_MAX;
    for (std::size_t place = 0; place < meanings_.size(); ++place)
      if (meanings_[place].kind == Kind::text && !meanings_[place].gap)
        ++words, rarest = std::min(rarest, spellings_[place].count);
    if (dates_ > numbers_ || words == 0) return false;
    return distinct.size() <= 20 ? rarest > 1 && 50 * texts_ >= numbers_
                                 : words >= 10 && 10 * texts_ >= numbers_;
  }

  void to_values(Kind kind) {
    const auto only_usual = first([](const Meaning& meaning) { return meaning.usual && !meaning.other; });
    const auto only_other = first([](const Meaning& meaning) { return meaning.other && !meaning.usual; });
    const auto either = first([](const Meaning& meaning) {
      return meaning.usual && meaning.other && meaning.usual != meaning.other;
    });
    const bool settled = only_usual.has_value() != only_other.has_value() ||
                         (kind == Kind::number && !only_other && mark_is_known());
    if (kind == Kind::date && only_usual && only_other) {
      set_fault(*only_other, "has the month first, and others have the day first; write dates as 2024-01-31");
    } else if (either && !settled) {
      set_fault(*either,
                kind == Kind::date
                    ? "may have the day or the month first; write dates as 2024-01-31"
                    : "may have a decimal mark or a thousands mark; save numbers without thousands marks");
    }
    if (!column_.fault.empty()) return to_categories(Kind::mixed);
    column_.kind = kind;
    for (double& cell : source_.cells) {
      if (!std::isnan(cell)) continue;
      const Meaning& meaning = meanings_[unboxed(cell)];
      cell =
          (only_other && meaning.other) || !meaning.usual ? meaning.other.value_or(no_value) : *meaning.usual;
    }
  }

  bool mark_is_known() const {
    return decimal_.certain ||
           std::ranges::any_of(source_.cells, [](double cell) { return cell > std::floor(cell); });
  }

  // Spellings of one label are merged, under the commonest of them.
  void to_categories(Kind kind) {
    column_.kind = kind;
    std::unordered_map<std::string, std::size_t> places;
    std::vector<std::size_t> counts;
    const auto code_of = [&](const std::string& text, std::size_t count) {
      auto shown = printable(text);
      const auto [entry, fresh] = places.try_emplace(label_key(text), places.size());
      if (fresh) column_.categories.push_back(shown), counts.push_back(count);
      auto& category = column_.categories[entry->second];
      if (category != shown && column_.warning.empty())
        column_.warning = fmt::format("{}: in column {}, {} and {} are taken as one label", source_.origin,
                                      in_quotes(column_.name), in_quotes(category), in_quotes(shown));
      if (count > counts[entry->second]) category = std::move(shown), counts[entry->second] = count;
      return static_cast<double>(entry->second);
    };
    std::vector<double> codes;
    codes.reserve(spellings_.size());
    for (const auto& spelling : spellings_)
      codes.push_back(is_gap(folded(spelling.text)) ? no_value : code_of(spelling.text, spelling.count));
    for (double& cell : source_.cells) {
      // A column with a fault and too many values is of no use, so its numbers are not worth naming.
      const bool useless = kind == Kind::mixed && places.size() > limits::categories;
      cell = std::isnan(cell) ? codes[unboxed(cell)]
             : useless        ? 0
                              : code_of(fmt::format("{}", cell + 0.0), 0);
    }
  }

  const CellColumn& source_;
  const std::vector<Spelling>& spellings_;
  DecimalMark decimal_;
  Column& column_;
  std::vector<Meaning> meanings_;
  std::size_t numbers_, dates_ = 0, texts_ = 0;  // cells
};

}  // namespace

void interpret(const CellColumn& cells, DecimalMark decimal, Column& column) {
  if (!cells.spellings.empty()) Interpreter(cells, decimal, column).run();
}

}  // namespace slalom::data
