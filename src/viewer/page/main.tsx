import { createRoot } from 'react-dom/client';
import { type AroundNavHandler, Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { App } from './app.tsx';
import { exported } from './data.ts';
import './style/index.css';

/** A link to another view starts at its top. A change within a view, and the way back, keep the place. */
const aroundNav: AroundNavHandler = (navigate, to, options) => {
  navigate(to, options);
  if (!options?.replace && !to.includes('weight=')) scrollTo(0, 0);
};

// A file has no server to answer for other paths, so its views are told apart after the "#".
createRoot(document.getElementById('root')!).render(
  <Router hook={exported && useHashLocation} aroundNav={aroundNav}>
    <App />
  </Router>,
);
