import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { App } from './app.tsx';
import { exported } from './data.ts';
import './style/index.css';

// A file has no server to answer for other paths, so its views are told apart after the "#".
createRoot(document.getElementById('root')!).render(
  <Router hook={exported && useHashLocation}>
    <App />
  </Router>,
);
