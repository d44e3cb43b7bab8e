// Most commands use neither libarchive nor SQLite, whose loading, with all that they need, takes as
// long as judging a test. So the program has its own function for each of theirs that it calls,
// which loads the library on first use. One that is missing here still works, but brings its
// library into every start.
#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <sqlite3.h>

#include <tuple>

#include "base/error.hpp"

namespace grader::cli {

void* find_in_library(const char* library, const char* name) {
  void* handle = ::dlopen(library, RTLD_LAZY);
  void* function = handle != nullptr ? ::dlsym(handle, name) : nullptr;
  if (function != nullptr) return function;
  const char* cause = ::dlerror();
  throw JudgeError(std::string("cannot use ") + library + " (" + (cause != nullptr ? cause : name) +
                   "); install the package that holds it");
}

template <typename Function>
struct Signature;

template <typename Returned, typename... Parameters>
struct Signature<Returned(Parameters...)> {
  using Result = Returned;
  template <std::size_t Index>
  using Parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

}  // namespace grader::cli

// DEFER_N(function) defines a function of N parameters that LIBRARY's header has declared.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define P(f, n) grader::cli::Signature<decltype(f)>::Parameter<n> p##n
#define DEFER(f, parameters, arguments)                                                \
  grader::cli::Signature<decltype(f)>::Result f parameters {                           \
    static const auto real =                                                           \
        reinterpret_cast<decltype(&f)>(grader::cli::find_in_library(LIBRARY, #f));     \
    return real arguments;                                                             \
  }
#define DEFER_0(f) DEFER(f, (), ())
#define DEFER_1(f) DEFER(f, (P(f, 0)), (p0))
#define DEFER_2(f) DEFER(f, (P(f, 0), P(f, 1)), (p0, p1))
#define DEFER_3(f) DEFER(f, (P(f, 0), P(f, 1), P(f, 2)), (p0, p1, p2))
#define DEFER_4(f) DEFER(f, (P(f, 0), P(f, 1), P(f, 2), P(f, 3)), (p0, p1, p2, p3))
#define DEFER_5(f) DEFER(f, (P(f, 0), P(f, 1), P(f, 2), P(f, 3), P(f, 4)), (p0, p1, p2, p3, p4))
#define DEFER_6(f) \
  DEFER(f, (P(f, 0), P(f, 1), P(f, 2), P(f, 3), P(f, 4), P(f, 5)), (p0, p1, p2, p3, p4, p5))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#ifdef GRADER_ARCHIVE_SONAME
#define LIBRARY GRADER_ARCHIVE_SONAME
DEFER_2(archive_entry_copy_pathname)
DEFER_1(archive_entry_filetype)
DEFER_1(archive_entry_free)
DEFER_1(archive_entry_hardlink)
DEFER_1(archive_entry_is_encrypted)
DEFER_0(archive_entry_new)
DEFER_1(archive_entry_pathname)
DEFER_1(archive_entry_perm)
DEFER_2(archive_entry_set_mode)
DEFER_2(archive_entry_set_size)
DEFER_1(archive_entry_size)
DEFER_1(archive_entry_symlink)
DEFER_1(archive_errno)
DEFER_1(archive_error_string)
DEFER_1(archive_filter_count)
DEFER_1(archive_format)
DEFER_3(archive_read_data)
DEFER_1(archive_read_free)
DEFER_1(archive_read_has_encrypted_entries)
DEFER_0(archive_read_new)
DEFER_2(archive_read_next_header)
DEFER_3(archive_read_open_fd)
DEFER_1(archive_read_support_filter_bzip2)
DEFER_1(archive_read_support_filter_gzip)
DEFER_1(archive_read_support_filter_xz)
DEFER_1(archive_read_support_filter_zstd)
DEFER_1(archive_read_support_format_7zip)
DEFER_1(archive_read_support_format_rar)
DEFER_1(archive_read_support_format_rar5)
DEFER_1(archive_read_support_format_tar)
DEFER_1(archive_read_support_format_zip_seekable)
DEFER_1(archive_write_close)
DEFER_3(archive_write_data)
DEFER_1(archive_write_free)
DEFER_2(archive_write_header)
DEFER_0(archive_write_new)
DEFER_2(archive_write_open_fd)
DEFER_1(archive_write_set_format_zip)
DEFER_2(archive_write_set_options)
#undef LIBRARY
#endif

#ifdef GRADER_SQLITE_SONAME
#define LIBRARY GRADER_SQLITE_SONAME
DEFER_5(sqlite3_bind_blob64)
DEFER_3(sqlite3_bind_double)
DEFER_3(sqlite3_bind_int64)
DEFER_2(sqlite3_bind_null)
DEFER_6(sqlite3_bind_text64)
DEFER_2(sqlite3_busy_timeout)
DEFER_1(sqlite3_close)
DEFER_2(sqlite3_column_blob)
DEFER_2(sqlite3_column_bytes)
DEFER_2(sqlite3_column_double)
DEFER_2(sqlite3_column_int64)
DEFER_2(sqlite3_column_type)
DEFER_1(sqlite3_errcode)
DEFER_1(sqlite3_errmsg)
DEFER_5(sqlite3_exec)
DEFER_1(sqlite3_finalize)
DEFER_1(sqlite3_get_autocommit)
DEFER_2(sqlite3_open)
DEFER_5(sqlite3_prepare_v2)
DEFER_1(sqlite3_reset)
DEFER_1(sqlite3_step)
#undef LIBRARY
#endif
