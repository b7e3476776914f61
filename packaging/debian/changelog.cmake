# Runs in CPack, on the staged files. Debian wants a changelog in its own format.
set(changelog ${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/headroom/changelog)
file(WRITE ${changelog} "headroom (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * See CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${CPACK_HEADROOM_DATE}
")
execute_process(COMMAND gzip -9nf ${changelog} COMMAND_ERROR_IS_FATAL ANY)
