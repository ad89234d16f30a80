#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <vector>
#include <zlib.h>

#include <langspan/io/detail/bytes/byte_reader.hpp>

namespace langspan::io::detail {

/// Inflates one gzip member after another, as `cat a.gz b.gz` and bgzip write them.
class Gunzip {
 public:
  Gunzip(ByteReader read, std::string name) : read_(std::move(read)), name_(std::move(name)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  std::size_t read(std::span<char> bytes) {
    const auto room = static_cast<uInt>(std::min<std::size_t>(bytes.size(), 1U << 30U));
    stream_.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream_.avail_out = room;
    while (stream_.avail_out == room && refill()) {
      if (!inside_member_ && *stream_.next_in == 0) {  // padding, as tapes and `dd` leave it
        ++stream_.next_in;
        --stream_.avail_in;
        continue;
      }
      const int status = inflate(&stream_, Z_NO_FLUSH);
      inside_member_ = status != Z_STREAM_END;
      if (status == Z_STREAM_END) {
        inflateReset(&stream_);
      } else if (status != Z_OK) {
        throw InputError(name_ + ": the gzip data is damaged: " +
                         (stream_.msg != nullptr ? stream_.msg : zError(status)));
      }
    }
    return room - stream_.avail_out;
  }

 private:
  bool refill() {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
      stream_.avail_in = static_cast<uInt>(read_(packed_));
    }
    if (stream_.avail_in == 0 && inside_member_) {
      throw InputError(name_ + ": the gzip data is truncated");
    }
    return stream_.avail_in > 0;
  }

  ByteReader read_;
  std::string name_;
  z_stream stream_{};
  std::vector<char> packed_ = std::vector<char>(std::size_t{1} << 16U);
  bool inside_member_ = true;
};

inline ByteReader gunzip(ByteReader packed, const std::string& name) {
  return [state = std::make_shared<Gunzip>(std::move(packed), name)](std::span<char> bytes) {
    return state->read(bytes);
  };
}

}  // namespace langspan::io::detail
