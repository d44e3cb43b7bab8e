grader_library(server USES course LINKS PkgConfig::microhttpd PkgConfig::md4c PkgConfig::re2
               OpenSSL::Crypto SQLite::SQLite3)
target_include_directories(grader_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The program carries its pages as text.
file(GLOB assets CONFIGURE_DEPENDS web/assets/*)
set(entries "")
foreach(asset ${assets})
  get_filename_component(name ${asset} NAME)
  file(READ ${asset} text)
  string(APPEND entries "    {\"${name}\", R\"asset(${text})asset\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asset})
endforeach()
configure_file(web/site_assets.hpp.in site_assets.hpp @ONLY)
