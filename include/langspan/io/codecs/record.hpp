#pragma once

#include <cstdint>

#include <langspan/core/record.hpp>
#include <langspan/io/field.hpp>

namespace langspan::io {

inline Json to_json(const Record& record) {
  switch (record.type) {
    case Record::Type::flag:
      return record.value != 0;
    case Record::Type::text:
      return record.string;
    case Record::Type::number:
    case Record::Type::symbol:
      return record.value;
    default:
      break;
  }
  const bool list = record.type == Record::Type::list;
  Json json = list ? Json::array() : Json::object();
  for (std::size_t i = 0; i < record.items.size(); ++i) {
    (list ? json.emplace_back() : json[record.keys[i]]) = to_json(record.items[i]);
  }
  return json;
}

inline Record to_record(const Field& saved, int depth = 0) {
  constexpr int deepest = 16;
  const Json& json = saved.json();
  if (json.is_boolean()) {
    return Record::of_flag(saved.flag());
  }
  if (json.is_string()) {
    return Record::of_text(saved.text());
  }
  if (!json.is_structured()) {
    return Record::of_number(saved.whole<std::int64_t>());
  }
  saved.require(depth < deepest, "is nested too deeply");
  Record record = json.is_array() ? Record::of_list() : Record{};
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (json.is_array()) {
      record.items.push_back(to_record(Field(*item, "rules"), depth + 1));
    } else {
      record.set(item.key(), to_record(saved[item.key()], depth + 1));
    }
  }
  return record;
}

}  // namespace langspan::io
