export {
  claimUploads,
  deleteImage,
  disownUploads,
  readImage,
  removeUnusedUploads,
  storeDrawing,
  storeImage,
  storeUpload,
} from './store.ts';
