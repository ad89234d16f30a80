#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <langspan/core/error.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/io/detail/formats/time_fields.hpp>

namespace langspan::io::detail {

/// --time-format: as for strptime, with %f for a fraction after the seconds, and %s for a number.
class GivenTimeFormat {
 public:
  explicit GivenTimeFormat(const std::string& given) : format_(given) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 18> spellings{
        {{"%-", "%"},
         {"%k", "%H"},
         {"%l", "%I"},
         {"%P", "%p"},
         {"%:z", "%z"},
         {"%Ez", "%z"},
         {"%N", "%f"},
         {"%3N", "%f"},
         {"%6N", "%f"},
         {"%9N", "%f"},
         {"%3f", "%f"},
         {"%6f", "%f"},
         {"%L", "%f"},
         {"%T", "%H:%M:%S"},
         {"%X", "%H:%M:%S"},
         {"%S", "%2S"},
         {"%F", "%Y-%m-%d"},
         {"%D", "%m/%d/%y"}}};
    for (const auto& [old, fresh] : spellings) {
      format_ = replaced(format_, old, fresh);
    }
    unmarked_fraction_ = format_.find("%2S%f") != std::string::npos;
    for (const std::string_view fraction : {"%2S%f", "%2S.%f", "%2S,%f", "%2S:%f"}) {
      format_ = replaced(format_, fraction, "%2S");
    }
    if (!has("%") || has("%f")) {
      throw InputError("--time-format: " + quote(given) +
                       (has("%f") ? " must have its %f right after %S"
                                  : " has no field; write it as in '%Y-%m-%d %H:%M:%S'"));
    }
  }

  [[nodiscard]] TimeReadings read(std::string_view given) const {
    if (format_ == "%s") {
      return read_number(given);
    }
    std::string text(given);
    const std::int64_t fraction = cut_out_fraction(text);
    for (const std::string_view zone : {"%z", "%Ez", "Z"}) {
      TimeFields read;
      std::string_view rest = text;
      if (read.take(rest, replaced(format_, "%z", zone)) && rest.empty()) {
        return as_readings(read, fraction);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] bool has(std::string_view part) const { return format_.find(part) != format_.npos; }

  std::int64_t cut_out_fraction(std::string& text) const {
    const std::size_t end = format_.find("%2S") + 3;
    std::string_view rest = text;
    if (!has("%2S") || !TimeFields().take(rest, replaced(format_.substr(0, end), "%I", "%H")) ||
        (rest.size() > 1 && format_.compare(end, 2, std::string{rest.front(), '%'}) == 0)) {
      return 0;
    }
    const std::size_t start = text.size() - rest.size();
    const std::int64_t fraction =
        unmarked_fraction_ ? fraction_of(take_digits(rest)) : take_fraction(rest);
    text.erase(start, text.size() - rest.size() - start);
    return fraction;
  }

  [[nodiscard]] TimeReadings as_readings(TimeFields read, std::int64_t fraction) const {
    date::year_month_day& day = read.fields.ymd;
    const bool dated = has("%Y") || has("%y") || has("%G") || has("%c") || has("%x");
    const bool clock_alone = !dated && day.month() == date::month(0) && day.day() == date::day(0);
    day = day.year() / (has("%m") || day.month().ok() ? day.month() : date::January) /
          (has("%d") || has("%e") || day.day().ok() ? day.day() : date::day(1));
    const auto midnight = read.midnight(dated ? std::optional(day.year()) : std::nullopt);
    const bool universal = read.zone == "UTC" || read.zone == "GMT" || read.zone == "Z";
    TimeReadings readings{.kind = clock_alone ? TimeKind::clock : TimeKind::yearless};
    if (dated) {
      readings.kind = has("%z") || universal ? TimeKind::zoned_date : TimeKind::local_date;
    }
    // "%Y" on "24" is a slip, and so is the name of a zone that nothing gives the offset of.
    if (midnight && (!has("%Y") || day.year() >= date::year(100)) &&
        (read.zone.empty() || universal || read.has_offset())) {
      const std::int64_t ahead = read.has_offset() ? read.offset.count() * 60 : 0;
      readings.add(TimeReadings::all_ways, {*midnight + read.clock() - ahead, fraction});
    }
    return readings;
  }

  std::string format_;
  bool unmarked_fraction_ = false;
};

}  // namespace langspan::io::detail
