/** A test keeps this equal to the version in package.json. */
export const VERSION = "0.2.0";

/** The build replaces this with a hash of the code, so that no cache outlives the build that filled it. */
export const BUILD_ID = "BUILD_ID_OF_SOURCE";
