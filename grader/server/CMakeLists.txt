grader_library(server USES judge LINKS PkgConfig::microhttpd)
