grader_library(base
  LINKS Boost::filesystem OpenSSL::Crypto PkgConfig::uchardet PkgConfig::utf8proc spdlog::spdlog
        yaml-cpp::yaml-cpp)
target_link_libraries(grader_base PUBLIC fmt::fmt PkgConfig::archive Threads::Threads)
