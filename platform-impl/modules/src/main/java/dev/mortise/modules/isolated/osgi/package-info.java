/** Felix, which resolves bundles and gives each a class loader. */
@NullMarked
package dev.mortise.modules.isolated.osgi;

import org.jspecify.annotations.NullMarked;
