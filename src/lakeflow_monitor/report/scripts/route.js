// The view, the filters and the order of tables live in the address, after the #, so that links and Back work.

const FILTERS = ["search", "owner", "tier", "health"];

const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const filtersOf = (route) => Object.fromEntries(FILTERS.map((name) => [name, route[name]]));
const isFiltered = (route) => FILTERS.some((name) => route[name]);
const address = (route) => `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;

/** The address of another view, with the filters kept. */
const addressOf = (place) => address({ ...place, ...filtersOf(currentRoute()) });

/** Puts a choice within the view into its address, with no new step for Back. */
const amendAddress = (choice) => history.replaceState(history.state, "", address({ ...currentRoute(), ...choice }));

/** Keeps what Back should bring back, and what a shared address has no use for. */
const remember = (state) => history.replaceState({ ...history.state, ...state }, "");
