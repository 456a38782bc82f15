"""Daily life systems: travel times, isochrones, centres and homogeneous local systems."""
